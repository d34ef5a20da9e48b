//! The text in which a teacher writes an exercise. `docs/course.md` describes it.

use std::time::Duration;

use hotbout_files::{FileError, TextFile};
use hotbout_rules::{
    parse_duration,
    text::{Cause, quote, suggest},
};

use super::{Case, Exercise};

const KEYS: [&str; 9] =
    ["title", "about", "time", "order", "solutions", "goal", "answer", "input", "output"];
const MAX_CASES: usize = 1000;

/// A key, and its value with the indented lines that follow.
struct Field {
    line: usize,
    key: &'static str,
    value: String,
}

pub fn parse(file: &TextFile) -> Result<Exercise, FileError> {
    let mut exercise = Exercise {
        file: file.name.clone(),
        title: file.name.clone(),
        about: String::new(),
        time: Duration::from_secs(5),
        any_order: false,
        all_solutions: false,
        goals: Vec::new(),
        runs: Vec::new(),
    };
    let mut fields = fields(file)?.into_iter().peekable();
    while let Some(Field { line, key, value }) = fields.next() {
        let fail = |cause: Cause| file.error_at(line, cause);
        match key {
            "title" => exercise.title = value,
            "about" => exercise.about = value,
            "time" => {
                exercise.time = parse_duration(&value).map_err(|it| fail(it.to_string().into()))?
            }
            "order" => exercise.any_order = is_second(&value, ["exact", "any"]).map_err(fail)?,
            "solutions" => {
                exercise.all_solutions = is_second(&value, ["first", "all"]).map_err(fail)?
            }
            "goal" | "input" => {
                let (due, cases) = match key {
                    "goal" => ("answer", &mut exercise.goals),
                    _ => ("output", &mut exercise.runs),
                };
                let answer = fields.next_if(|next| next.key == due);
                let answer =
                    answer.ok_or_else(|| fail(format!("`{key}` needs `{due}` after it").into()))?;
                cases.push(Case { line, question: value, answer: answer.value });
            }
            _ => {
                return Err(fail(
                    format!("this `{key}` follows no `goal` or `input` of its own").into(),
                ));
            }
        }
    }
    match exercise.goals.len() + exercise.runs.len() {
        1..=MAX_CASES => Ok(exercise),
        _ => Err(file
            .error(format!("it needs from 1 to {MAX_CASES} cases, each with `goal:` or `input:`"))),
    }
}

fn is_second(value: &str, choices: [&str; 2]) -> Result<bool, Cause> {
    let found = choices.iter().position(|choice| value.eq_ignore_ascii_case(choice));
    found
        .map(|at| at == 1)
        .ok_or(format!("{} is no choice; {}", quote(value), suggest(value, &choices)).into())
}

fn fields(file: &TextFile) -> Result<Vec<Field>, FileError> {
    let mut fields: Vec<Field> = Vec::new();
    let indent = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let mut depth = 0;
    for (number, line) in file.lines() {
        let (word, value) = line.split_once(':').unwrap_or((line, ""));
        let key = KEYS
            .into_iter()
            .find(|key| line.contains(':') && word.trim().eq_ignore_ascii_case(key));
        match (fields.last_mut(), key) {
            (Some(field), _) if line.trim().is_empty() || indent(line) > depth => {
                field.value.extend(["\n", line.trim()]);
            }
            _ if line.trim().is_empty() || line.trim_start().starts_with(['#', '%']) => {}
            (_, Some(key)) => {
                depth = indent(line);
                fields.push(Field { line: number, key, value: value.trim().into() });
            }
            (None, None) if !line.contains(':') => {
                fields.push(Field { line: number, key: "title", value: line.into() });
            }
            (_, None) => {
                let hint = suggest(word.trim(), &KEYS);
                let cause =
                    format!("{} is no key, and is not indented; {hint}", quote(word.trim()));
                return Err(file.error_at(number, cause));
            }
        }
    }
    fields.iter_mut().for_each(|field| field.value = field.value.trim().into());
    Ok(fields)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn read(text: &str) -> Result<Exercise, String> {
        parse(&TextFile { name: "e.txt".into(), text: text.into() }).map_err(|it| it.to_string())
    }

    #[test]
    fn an_indented_line_goes_on_with_the_value_above() {
        let exercise =
            read("Sums\n\n# easy\nInput :\n  1 2\n\n\t#3: x\nOUTPUT: 3\n\nOrder: Any").unwrap();
        assert_eq!((&*exercise.title, exercise.any_order), ("Sums", true));
        assert_eq!(
            exercise.runs,
            [Case { line: 4, question: "1 2\n\n#3: x".into(), answer: "3".into() }]
        );
    }

    #[test]
    fn each_mistake_gets_its_line() {
        for (text, cause) in [
            ("goal: a\noutput: b", "e.txt:1: `goal` needs `answer` after it"),
            (
                "goal: a\nanswr: b",
                "e.txt:2: \"answr\" is no key, and is not indented; did you mean `answer`?",
            ),
            ("\nanswer: b", "e.txt:2: this `answer` follows no"),
            ("title: x", "e.txt: it needs from 1 to"),
        ] {
            assert!(read(text).unwrap_err().starts_with(cause), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_gives_an_exercise_or_a_named_error(text in "((goal|answer|time|é)?[: #\u{a0}]{0,3}1?\n){0,6}") {
            prop_assert!(read(&text).err().is_none_or(|error| error.starts_with("e.txt")));
        }
    }
}
