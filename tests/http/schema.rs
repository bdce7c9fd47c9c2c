//! Holds requests and answers to an OpenAPI description. It is stricter than JSON Schema: a field
//! that is not described is a fault, so the description cannot fall behind.

use serde_json::Value;

use super::Answer;

/// The status must be listed and the answer fit, and so must a request that was wholly accepted.
#[track_caller]
pub fn check_exchange(api: &Value, request: &str, body: &str, answer: &Answer) {
    let (method, target) = request.split_once(' ').unwrap();
    let operation = &api["paths"][target.split('?').next().unwrap()][method.to_lowercase()];
    if operation.is_null() {
        return;
    }
    let response = resolved(api, &operation["responses"][answer.status.to_string()]);
    assert!(response.is_object(), "{request}: {answer:?} is not described");
    let mut parts = vec![(response, answer.json())];
    if method == "POST" && !answer.body.contains("error_type") {
        parts.push((&operation["requestBody"], serde_json::from_str(body).unwrap()));
    }
    for (part, value) in parts {
        let schema = &part["content"]["application/json"]["schema"];
        assert_eq!(check(api, schema, &value), Ok(()), "{request}");
    }
}

fn resolved<'a>(api: &'a Value, part: &'a Value) -> &'a Value {
    part["$ref"].as_str().map_or(part, |target| api.pointer(&target[1..]).unwrap())
}

pub fn check(api: &Value, schema: &Value, value: &Value) -> Result<(), String> {
    let schema = resolved(api, schema);
    let list = |key| schema[key].as_array();
    let ensure = |holds: bool, rule| holds.then_some(()).ok_or_else(|| format!("{rule}: {value}"));
    if let Some(choices) = list("oneOf") {
        let faults: Vec<_> = choices.iter().filter_map(|it| check(api, it, value).err()).collect();
        return ensure(faults.len() + 1 == choices.len(), format!("{faults:?}"));
    }
    let types = list("type").map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    ensure(types.iter().any(|name| has_type(value, name)), "type".into())?;
    ensure(list("enum").is_none_or(|known| known.contains(value)), "enum".into())?;
    if let Some(items) = value.as_array() {
        let bound = |key, default| schema[key].as_u64().unwrap_or(default);
        let lengths = bound("minItems", 0)..=bound("maxItems", u64::MAX);
        ensure(lengths.contains(&(items.len() as u64)), "length".into())?;
        items.iter().try_for_each(|item| check(api, &schema["items"], item))?;
    }
    let Some(fields) = value.as_object() else { return Ok(()) };
    for name in list("required").into_iter().flatten().filter_map(Value::as_str) {
        ensure(fields.contains_key(name), format!("no {name}"))?;
    }
    for (name, field) in fields {
        let others = schema.get("additionalProperties").filter(|it| it.is_object());
        match schema["properties"].get(name).or(others) {
            Some(own) => check(api, own, field)?,
            None => ensure(schema["properties"].is_null(), format!("undescribed {name}"))?,
        }
    }
    Ok(())
}

fn has_type(value: &Value, name: &Value) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && !number.is_f64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}
