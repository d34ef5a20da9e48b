//! What a `json` agent says of its search, beside its move.

use hotbout_referee::SearchReport;
use serde_json::Value;

/// The report in a reply, and the keys whose values could not be read. Those cost no game, since
/// an agent may use the same keys for notes of its own.
pub fn read(reply: &Value) -> (SearchReport, Vec<&'static str>) {
    let mut reader = ReportReader { reply, unreadable: Vec::new() };
    let report = SearchReport {
        score: reader.take("score", whole_number),
        mate: reader.take("mate", whole_number),
        depth: reader.take("depth", whole_number),
        nodes: reader.take("nodes", whole_number),
        line: reader.take("pv", line).unwrap_or_default(),
    };
    (report, reader.unreadable)
}

struct ReportReader<'a> {
    reply: &'a Value,
    unreadable: Vec<&'static str>,
}

impl ReportReader<'_> {
    fn take<T>(&mut self, key: &'static str, convert: fn(&Value) -> Option<T>) -> Option<T> {
        let value = self.reply.get(key).filter(|value| !value.is_null())?;
        let converted = convert(value);
        if converted.is_none() {
            self.unreadable.push(key);
        }
        converted
    }
}

fn whole_number<T: TryFrom<i128>>(value: &Value) -> Option<T> {
    T::try_from(value.as_f64()?.round() as i128).ok()
}

/// A list of moves, or one text with spaces between them.
fn line(value: &Value) -> Option<Vec<String>> {
    let step = |step: &Value| match step {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    match value {
        Value::String(text) => Some(text.split_whitespace().map(String::from).collect()),
        _ => value.as_array()?.iter().map(step).collect(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_report_keeps_what_is_readable_and_names_the_rest() {
        let reply =
            json!({ "score": -34.6, "mate": null, "depth": -1, "nodes": "9", "pv": [4, "b2"] });
        let line = vec!["4".into(), "b2".into()];
        let wanted = SearchReport { score: Some(-35), line, ..SearchReport::default() };
        assert_eq!(read(&reply), (wanted.clone(), vec!["depth", "nodes"]));
        assert_eq!(read(&json!({ "score": -35, "pv": "4 b2" })), (wanted, vec![]));
        assert_eq!(read(&json!({ "score": 1e300 })).1, ["score"]);
    }
}
