//! `rte serve`, as its clients meet it.

mod common;
mod http;
mod sandbox;

use std::io::{Read, Write};
use std::{fs, thread};

use http::{Answer, Server};
use sandbox::{CLAIM, Sandbox, TEXT, words};
use serde_json::{Value, json};

const TOKEN: &str = "a-token-for-these-tests";

fn serve(sandbox: &Sandbox, line: &str) -> Server {
    let mut command = sandbox.command(&words(line));
    command.env_remove("RTE_TOKEN");
    Server::start(command)
}

fn one_pair() -> Value {
    json!({"text": TEXT, "hypothesis": CLAIM})
}

/// As it is after being written and read, which rounds single-precision numbers.
fn written(value: &impl serde::Serialize) -> Value {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn verdicts_are_those_of_the_library_and_the_command() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/english.jsonl");
    let pairs = rte::pairs::open(path.as_ref(), &Default::default()).unwrap();
    let pairs: Vec<_> = pairs.map(Result::unwrap).collect();
    let verdicts = common::ENGINE.check_all(&pairs).into_iter();
    let expected: Vec<_> = verdicts.map(|verdict| written(&verdict.unwrap())).collect();

    let sandbox = Sandbox::new();
    let mut rows = sandbox.json(0, &["run", path]);
    for row in &mut rows {
        row.as_object_mut().unwrap().retain(|name, _| name != "id" && name != "extra");
    }
    assert_eq!(rows, expected);

    let server = &serve(&sandbox, "serve");
    let bodies = pairs.iter().map(|pair| json!({"text": pair.text, "hypothesis": pair.hypothesis}));
    let bodies: Vec<_> = bodies.collect();
    assert_eq!(server.post("/check", &json!(bodies)).ok(), json!(expected));
    thread::scope(|scope| {
        for (body, verdict) in bodies.iter().zip(&expected) {
            scope.spawn(move || assert_eq!(&server.post("/check", body).ok(), verdict));
        }
    });
}

#[test]
fn a_pair_that_fails_leaves_the_rest_of_its_list() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox, "serve");
    let passages =
        json!({"text": ["It rained.", {"id": "art", "text": TEXT}], "hypothesis": CLAIM});
    let list = json!([{"text": TEXT}, one_pair(), {"text": TEXT, "hypothesis": " "}, 7, passages]);
    let rows = server.post("/check", &list).ok();
    let kinds =
        rows.as_array().unwrap().iter().map(|it| it.get("label").unwrap_or(&it["error_type"]));
    let expected = ["Validation", "entailment", "Empty", "Validation", "entailment"];
    assert_eq!(kinds.collect::<Vec<_>>(), expected);
    assert_eq!(rows[4]["claims"][0]["evidence"][0]["passage"], "art");
    assert_eq!(server.post("/check", &json!([])).ok(), json!([]));
}

#[test]
fn predict_has_the_forms_of_text_embeddings_inference() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox, "serve");
    let predict = |body| server.post("/predict", &body);
    let (proved, unproved) = ([TEXT, CLAIM], [TEXT, "A museum opened in spring."]);
    let scores = predict(json!({"inputs": unproved})).ok();
    let verdict = written(&common::ENGINE.check(unproved[0], unproved[1]).unwrap());
    let raw = predict(json!({"inputs": unproved, "raw_scores": true, "truncate": null})).ok();
    let score = |scores: &Value, at: usize| scores[at]["score"].as_f64().unwrap();
    for at in 0..3 {
        let label = scores[at]["label"].as_str().unwrap();
        assert_eq!(scores[at]["score"], verdict["probabilities"][label]);
        assert!((score(&raw, at).exp() - score(&scores, at)).abs() < 1e-5);
    }
    assert!(score(&scores, 0) >= score(&scores, 1) && score(&scores, 1) >= score(&scores, 2));
    assert_eq!(predict(json!({"inputs": [unproved]})).ok(), json!([scores]));
    let batch = predict(json!({"inputs": [proved, unproved], "raw_scores": true})).ok();
    assert_eq!((&batch[0][0]["label"], &batch[1]), (&json!("entailment"), &raw));

    for inputs in [json!(TEXT), json!([]), json!([TEXT]), json!([proved, [TEXT]]), json!([1, 2])] {
        predict(json!({"inputs": inputs})).fails(422, "Validation", "[premise, hypothesis]");
    }
    predict(json!({"inputs": [proved, ["", CLAIM]]})).fails(400, "Empty", "inputs[1]: the text");
    predict(json!({"inputs": vec![proved; 1025]})).fails(413, "Validation", "1024 pairs");
    let long = [TEXT, &format!("{CLAIM}{}It rained.", " ".repeat(rte::MAX_HYPOTHESIS_BYTES))];
    predict(json!({"inputs": long})).fails(413, "Validation", "hypothesis has 100042 bytes");
    for (side, best) in [("Right", "entailment"), ("left", "neutral")] {
        let body = json!({"inputs": long, "truncate": true, "truncation_direction": side});
        assert_eq!(predict(body).ok()[0]["label"], best);
    }
}

#[test]
fn rules_and_hits_are_those_of_the_commands() {
    let sandbox = Sandbox::new();
    sandbox.write("news.txt", format!("{TEXT}\n\nA bank bought the firm.\n\nIt rained.\n"));
    sandbox.output(&words("index news.txt --index news.db"));
    let server = serve(&sandbox, "serve --index news.db");
    for (parameters, flags) in [
        ("lemma=buy&pos=&source=&reverse=&limit=", "--lemma buy"),
        ("lemma=Buy&pos=VERB&reverse=true&limit=3", "--lemma buy --pos VERB --reverse --limit 3"),
    ] {
        let rules = sandbox.json(0, &words(&format!("query {flags}")));
        assert!(!rules.is_empty());
        assert_eq!(server.get(&format!("/query?{parameters}")).ok(), json!(rules));
    }
    server.get("/query").fails(422, "Validation", "`lemma` is missing");
    server.get("/query?lemma=buy&pos=verbal").fails(422, "Validation", "part of speech");
    server.get("/query?lemma=buy&source=none").fails(422, "Validation", "no source `none`");
    server.get("/query?lemma=buy&limit=1001").fails(413, "Validation", "1000 rules");

    let search = |body| server.post("/search", &body);
    let hits = sandbox.json(0, &["search", "X purchased Y", "--index", "news.db"]);
    assert_eq!(hits.len(), 2);
    assert_eq!(search(json!({"statement": "X purchased Y"})).ok(), json!(hits));
    assert_eq!(search(json!({"statement": "X purchased Y", "limit": 1})).ok(), json!(hits[..1]));
    assert_eq!(search(json!({"statement": "X purchased Y", "contradicts": true})).ok(), json!([]));
    search(json!({"statement": "X bought X"})).fails(422, "Validation", "stands twice");
    search(json!({"statement": "X bought Y", "limit": 1001})).fails(413, "Validation", "1000 hits");
    search(json!({"statement": "X bought Y", "limits": 1})).fails(422, "Validation", "`limits`");
    search(json!({"statement": "X won", "likely": "yes"})).fails(422, "Validation", "likely: inv");
    search(json!({"statement": "X won ".repeat(999)})).fails(422, "Validation", "500 bytes");
    fs::remove_file(sandbox.path("news.db")).unwrap();
    search(json!({"statement": "X bought Y"})).fails(424, "Backend", "no such index");
}

#[test]
fn the_description_is_whole_and_its_examples_work() {
    let sandbox = Sandbox::new();
    sandbox.write("news.txt", TEXT);
    sandbox.output(&words("index news.txt --index news.db"));
    let server = serve(&sandbox, "serve --index news.db --method relations");
    let api = &server.description;
    assert_eq!(api["info"]["version"], server.get("/health").ok()["version"]);
    for (path, item) in api["paths"].as_object().unwrap() {
        match item.pointer("/post/requestBody/content/application~1json/example") {
            Some(example) => server.post(path, example).ok(),
            None => server.get(&format!("{path}?lemma=buy")).ok(),
        };
    }
    let mut verdict = server.post("/check", &one_pair()).ok();
    assert!(verdict["claims"][0]["relations"].is_object());
    verdict["claims"][0]["novelty"] = json!(1);
    assert!(http::schema::check(api, &api["components"]["schemas"]["Verdict"], &verdict).is_err());
}

#[test]
fn bad_requests_get_their_cause() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox, "serve");
    let check = |body| server.post("/check", &body);
    let send = |header, body: &str| server.ask("POST /check", &[header], body);
    check(json!({"text": TEXT})).fails(422, "Validation", "missing field `hypothesis`");
    check(json!({"text": 1, "hypothesis": CLAIM})).fails(422, "Validation", "must be a string");
    for text in [json!(""), json!([]), json!([" "])] {
        check(json!({"text": text, "hypothesis": CLAIM})).fails(400, "Empty", "text has no words");
    }
    let passage = json!({"id": "i".repeat(2001), "text": TEXT});
    check(json!({"text": [passage], "hypothesis": CLAIM})).fails(422, "Validation", "2000 bytes");
    check(json!({"text": "Музей купил картину.", "hypothesis": CLAIM})).fails(422, "Tokenizer", "");
    check(json!(vec![0; 1025])).fails(413, "Validation", "1024 pairs");
    check(json!({"text": vec![""; 100_001]})).fails(413, "Validation", "100000 JSON values");
    send(("Accept", "*/*"), "{\"text\":").fails(400, "Validation", "line 1 column 8");
    send(("Accept", "*/*"), &"[".repeat(5000)).fails(400, "Validation", "invalid JSON");
    send(("Content-Type", "text/plain"), "{}").fails(415, "Validation", "application/json");
    send(("Content-Length", "40000000"), "{").fails(413, "Validation", "33554432 bytes");
    server.post("/search", &json!({"statement": CLAIM})).fails(404, "NotFound", "--index");
    server.post("/rules", &json!({})).fails(404, "NotFound", "/openapi.json");
    let wrong = server.get("/check");
    wrong.fails(405, "Validation", "Allow");
    assert!(wrong.head.contains("allow: post"));
    Answer::of(server.begin("POST /check", &[], &format!("\u{feff}{}", one_pair()))).ok();
}

#[test]
fn other_sites_are_refused() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox, "serve");
    let check = |header| server.ask("POST /check", &[header], &one_pair().to_string());
    let own = format!("http://{}", server.address);
    for header in [("Host", "LocalHost:9"), ("Host", "[::1]"), ("Origin", own.as_str())] {
        check(header).ok();
    }
    for host in ["site.invalid", "localhost.site.invalid", "127.0.0.1.site.invalid", ""] {
        check(("Host", host)).fails(403, "Forbidden", "Host");
        server.ask("GET /", &[("Host", host)], "").fails(403, "Forbidden", "Host");
    }
    for origin in ["http://site.invalid", "http://127.0.0.1:1", "null"] {
        check(("Origin", origin)).fails(403, "Forbidden", "other origins");
    }
    check(("Sec-Fetch-Site", "same-site")).fails(403, "Forbidden", "other origins");
    let asking = server.ask("OPTIONS /check", &[("Origin", "http://site.invalid")], "");
    assert!(asking.status >= 400 && !asking.head.contains("access-control"));
    let page = server.ask("GET /", &[("Sec-Fetch-Site", "cross-site")], "");
    assert!(page.status == 200 && page.head.contains("security-policy: default-src 'self'"));
}

#[test]
fn a_token_guards_the_engine_and_other_addresses_need_one() {
    let sandbox = Sandbox::new();
    let mut exposed = sandbox.command(&words("serve --host 0.0.0.0 --port 0 --model missing.json"));
    let refusal = exposed.env_remove("RTE_TOKEN").output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("set RTE_TOKEN"));
    sandbox.write("short", "secret");
    sandbox.refuses(&words("serve --port 0 --token-file short"), "short: a token must be");

    sandbox.write("token", format!("\u{feff}{TOKEN}\r\n"));
    let mut from_environment = sandbox.command(&["serve"]);
    from_environment.env("RTE_TOKEN", TOKEN);
    for server in [serve(&sandbox, "serve --token-file token"), Server::start(from_environment)] {
        for path in ["/check", "/predict", "/trees", "/search"] {
            server.post(path, &one_pair()).fails(401, "Unauthorized", "Bearer");
        }
        let query = |shown: &str| {
            let headers = [("Authorization", shown), ("Host", "proxy.invalid")];
            server.ask("GET /query?lemma=buy", &headers, "").status
        };
        let shown = [format!("Bearer {TOKEN}"), format!("Bearer {TOKEN}s"), TOKEN.into()];
        assert_eq!(shown.map(|shown| query(&shown)), [200, 401, 401]);
        assert_eq!([server.get("/").status, server.get("/health").status], [200, 200]);
    }
}

#[test]
fn no_text_is_kept_unless_that_is_asked() {
    for (line, is_kept) in [("serve", false), ("serve --cache", true)] {
        let sandbox = Sandbox::new();
        let rules = fs::read(sandbox.path("rules.db")).unwrap();
        let mut server = serve(&sandbox, line);
        server.post("/check", &one_pair()).ok();
        server.post("/check", &json!({"text": TEXT})).fails(422, "Validation", "");
        assert_eq!(server.log(), "");
        let mut files = fs::read_dir(sandbox.path("")).unwrap().map(|it| it.unwrap().file_name());
        assert_eq!(files.any(|name| !name.to_string_lossy().starts_with("rules.db")), is_kept);
        assert!(fs::read(sandbox.path("rules.db")).unwrap() == rules);
    }
}

#[test]
fn a_full_queue_says_when_to_try_again() {
    let sandbox = Sandbox::new();
    let server = &serve(&sandbox, "serve --threads 1 --queue 1");
    let pair = |number| json!({"text": format!("{TEXT} It cost {number}."), "hypothesis": CLAIM});
    let body = &json!((0..600).map(pair).collect::<Vec<_>>()).to_string();
    // All but the last byte is sent first, so that the requests arrive together.
    let (length, (most, last)) = (body.len().to_string(), body.split_at(body.len() - 1));
    let begin = |_| server.begin("POST /check", &[("Content-Length", &length)], most);
    let mut streams: Vec<_> = (0..12).map(begin).collect();
    streams.iter_mut().for_each(|stream| stream.write_all(last.as_bytes()).unwrap());
    server.post("/check", &one_pair()).ok();
    let (served, refused): (Vec<_>, Vec<_>) =
        streams.into_iter().map(Answer::of).partition(|answer| answer.status == 200);
    assert!(!served.is_empty() && !refused.is_empty());
    for answer in refused {
        answer.fails(429, "Overloaded", "waiting");
        assert!(answer.head.contains("retry-after: 1"));
    }
}

#[test]
fn slow_clients_and_searches_are_cut_off() {
    let sandbox = Sandbox::new();
    let news: String =
        (0..2000).map(|number| format!("A bank bought {number} firms.\n\n")).collect();
    sandbox.write("news.txt", news);
    sandbox.output(&words("index news.txt --index news.db"));
    let server = serve(&sandbox, "serve --timeout 1 --search-timeout 0.001 --index news.db");
    let (mut silent, mut halting) = (server.connect(), server.connect());
    halting.write_all(b"POST /check HTTP/1.1\r\nHost: loc").unwrap();
    server.ask("POST /check", &[("Content-Length", "99")], "{").fails(408, "Timeout", "slowly");
    assert_eq!([silent.read(&mut [0]).unwrap(), halting.read(&mut [0]).unwrap()], [0, 0]);
    let search = json!({"statement": "X sold Y", "likely": true});
    server.post("/search", &search).fails(504, "Timeout", "too long");
}

#[test]
fn a_client_that_stops_reading_is_cut_off_and_holds_nobody_up() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox, "serve --timeout 1");
    let mut deaf = server.connect();
    let requests = "GET /openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(1000);
    deaf.write_all(requests.as_bytes()).unwrap();
    server.post("/check", &one_pair()).ok();
    let is_open = |_| {
        thread::sleep(std::time::Duration::from_millis(100));
        deaf.write_all(b"\r\n").is_ok()
    };
    assert!(!(0..1200).all(is_open));
}

#[cfg(unix)]
#[test]
fn a_signal_lets_requests_in_flight_finish() {
    let sandbox = Sandbox::new();
    for signal in ["INT", "TERM"] {
        let mut server = serve(&sandbox, "serve");
        let (body, idle) = (one_pair().to_string(), server.connect());
        let headers = [("Content-Length", &*body.len().to_string()), ("Expect", "100-continue")];
        let mut stream = server.begin("POST /check", &headers, "");
        stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
        let kill = format!("kill -{signal} {}", server.process.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        // The idle connection is closed once the server is well into stopping.
        assert_eq!((&idle).read(&mut [0]).unwrap(), 0);
        stream.write_all(body.as_bytes()).unwrap();
        assert_eq!(Answer::of(stream).ok()["label"], "entailment");
        assert!(server.process.wait().unwrap().success());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn new_words_renew_the_process_and_no_request_is_lost() {
    let sandbox = Sandbox::new();
    sandbox.write("token", TOKEN);
    let mut server = serve(&sandbox, "serve --vocabulary 1 --token-file token");
    fs::remove_file(sandbox.path("token")).unwrap();
    let environment = format!("/proc/{}/environ", server.process.id());
    let is_renewed =
        || String::from_utf8_lossy(&fs::read(&environment).unwrap()).contains("RENEWED");
    let (bearer, mut rounds) = (format!("Bearer {TOKEN}"), 0..800);
    let check = |round| {
        let names = (0..100).map(|at| format!("It was bought by Firm{round}x{at:040}. "));
        let pair = json!({"text": names.collect::<String>() + TEXT, "hypothesis": CLAIM});
        let answer = server.ask("POST /check", &[("Authorization", &bearer)], &pair.to_string());
        assert_eq!(answer.ok()["label"], "entailment");
    };
    while !is_renewed() {
        check(rounds.next().expect("the process was never renewed"));
    }
    check(0);
    server.post("/check", &one_pair()).fails(401, "Unauthorized", "");
    assert_eq!(server.log(), "");
}
