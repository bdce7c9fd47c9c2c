//! The proof explorer: a page of plain modules and style sheets, embedded as they are written.

const CSS: &str = "text/css; charset=utf-8";
const JS: &str = "text/javascript; charset=utf-8";

/// The path, the content type and the body of each file.
pub const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("icon.svg")),
    ("/base.css", CSS, include_str!("base.css")),
    ("/diagram.css", CSS, include_str!("diagram.css")),
    ("/verdict.css", CSS, include_str!("verdict.css")),
    ("/api.js", JS, include_str!("api.js")),
    ("/claims.js", JS, include_str!("claims.js")),
    ("/diagram.js", JS, include_str!("diagram.js")),
    ("/dom.js", JS, include_str!("dom.js")),
    ("/drawings.js", JS, include_str!("drawings.js")),
    ("/examples.js", JS, include_str!("examples.js")),
    ("/labels.js", JS, include_str!("labels.js")),
    ("/layout.js", JS, include_str!("layout.js")),
    ("/main.js", JS, include_str!("main.js")),
    ("/notation.js", JS, include_str!("notation.js")),
    ("/proof.js", JS, include_str!("proof.js")),
    ("/rules.js", JS, include_str!("rules.js")),
    ("/text.js", JS, include_str!("text.js")),
    ("/token.js", JS, include_str!("token.js")),
];
