//! A board as JSON, or as Python prints a list. The parser stops at 128 levels of nesting.

use serde_json::Value;

use super::Problem;

/// The same board as lines of cells parted by semicolons; `None` if the text is not JSON.
pub fn flatten(text: &str) -> Option<Result<String, Problem>> {
    let is_remark =
        |line: &str| ["```", "//", "#"].iter().any(|start| line.trim_start().starts_with(start));
    let text: String =
        text.lines().flat_map(|line| [if is_remark(line) { "" } else { line }, "\n"]).collect();
    let text = text.trim_end();
    if !text.trim_start().starts_with(['[', '{']) {
        return None;
    }
    let from_python = || text.replace('\'', "\"").replace("None", "null");
    match serde_json::from_str(text)
        .or_else(|error| serde_json::from_str(&from_python()).or(Err(error)))
    {
        Ok(value) => Some(lines(&value).map_err(|cause| (None, cause.into()))),
        Err(error) if text.trim_start().starts_with('{') => {
            Some(Err((Some(error.line()), format!("broken JSON: {error}"))))
        }
        // Brackets around bare marks, such as [X, _, O], are only separators.
        Err(_) => None,
    }
}

fn lines(value: &Value) -> Result<String, &'static str> {
    let Value::Object(fields) = value else { return rows(value) };
    let field =
        |names: &[&str]| fields.iter().find(|(key, _)| names.contains(&&*key.to_lowercase()));
    let (_, board) = field(&["board", "grid", "cells", "rows", "position", "state"])
        .ok_or("the JSON has no \"board\"")?;
    let note = |label: &str, names: &[&str]| match field(names) {
        Some((_, value)) => cell(value).map(|value| format!("{label}: {value}\n")),
        None => Ok(String::new()),
    };
    let side = note("turn", &["turn", "player", "side", "next", "to_move", "current_player"])?;
    Ok(note("size", &["k", "size", "n"])? + &side + &rows(board)?)
}

fn rows(board: &Value) -> Result<String, &'static str> {
    let row =
        |cells: &[Value]| Ok(cells.iter().map(cell).collect::<Result<Vec<_>, _>>()?.join(";"));
    let line = |value: &Value| value.as_array().map_or_else(|| cell(value), |cells| row(cells));
    let is_row = |value: &Value| {
        value.is_array() || value.as_str().is_some_and(|text| text.chars().count() > 2)
    };
    match board {
        Value::Array(items) if items.iter().all(is_row) => {
            Ok(items.iter().map(line).collect::<Result<Vec<_>, _>>()?.join("\n"))
        }
        other => line(other),
    }
}

fn cell(value: &Value) -> Result<String, &'static str> {
    match value {
        Value::Null => Ok(String::new()),
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err("a cell of the JSON board is no text, number or null"),
    }
}
