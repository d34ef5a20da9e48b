//! What to tune: the lines of a file as OpenBench takes them, or the ranges that an agent declares.

use hotbout_files::{FileError, TextFile};
use hotbout_players::{
    DeclaredOption, OptionKind,
    agent_options::{self, AgentOptions},
};
use hotbout_rules::text::{Cause, quote};
use hotbout_stats::{NumberKind, Parameter};

/// The most parameters of one run.
const MAX_PARAMETERS: usize = 2000;
/// The greatest size of any number, within which whole ones are exact.
const MAX_NUMBER: f64 = 1e15;
const FORM: &str = "name, int|float, value, min, max, C_end, R_end";

/// Numbers that engines declare for their resources or their output, and not for their play.
const NOT_FOR_PLAY: [&str; 8] =
    ["hash", "threads", "multipv", "overhead", "uci_", "syzygy", "nodestime", "skill level"];

/// Reads a line for each parameter. `declared` are the options of the agent, if it declares any.
pub fn read(file: &TextFile, declared: &[DeclaredOption]) -> Result<Vec<Parameter>, FileError> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for (number, line) in file.lines() {
        let cells = cells(line);
        if cells.is_empty() || (parameters.is_empty() && is_heading(&cells)) {
            continue;
        }
        let parameter = parse(&cells).and_then(|parameter| as_declared(parameter, declared));
        let parameter = parameter.map_err(|cause| file.error_at(number, cause))?;
        if parameters.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&parameter.name)) {
            return Err(
                file.error_at(number, format!("{} is listed twice", quote(&parameter.name)))
            );
        }
        if parameters.len() == MAX_PARAMETERS {
            return Err(file.error_at(number, format!("the limit is {MAX_PARAMETERS} parameters")));
        }
        parameters.push(parameter);
    }
    if parameters.is_empty() {
        return Err(file.error(format!("it has no parameter; a line is `{FORM}`")));
    }
    Ok(parameters)
}

/// A line's cells, without its comment. Between semicolons or tabs, a comma can mark decimals.
fn cells(line: &str) -> Vec<&str> {
    let line = line.split('#').next().unwrap_or_default();
    let line = line.split("//").next().unwrap_or_default().trim();
    let parts_most = |separator: &char| line.matches(*separator).count() >= 6;
    let is_padded_list = line.contains(",\t");
    let separator = [';', '\t'].into_iter().filter(|_| !is_padded_list).find(parts_most);
    let separator = separator.unwrap_or(if line.contains([',', ';']) { ',' } else { ' ' });
    let cells = line.split(separator).map(|cell| cell.trim().trim_matches(['"', ';']).trim());
    let mut cells: Vec<&str> = cells.filter(|cell| separator != ' ' || !cell.is_empty()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// A title or a row of column names has no type in its second cell, and next to no numbers.
fn is_heading(cells: &[&str]) -> bool {
    let numbers = cells.iter().filter(|cell| parse_number(cell).is_some()).count();
    numbers < 3 && cells.get(1).is_none_or(|cell| parse_kind(cell).is_none())
}

fn parse_kind(cell: &str) -> Option<NumberKind> {
    match cell.to_lowercase().as_str() {
        "int" | "integer" => Some(NumberKind::Int),
        "float" | "double" => Some(NumberKind::Float),
        _ => None,
    }
}

fn parse_number(cell: &str) -> Option<f64> {
    let number = cell.replace(',', ".").replace('−', "-").parse::<f64>().ok();
    number.filter(|number| number.abs() <= MAX_NUMBER)
}

fn parse(cells: &[&str]) -> Result<Parameter, Cause> {
    let &[name, kind, start, min, max, c_end, r_end] = cells else {
        return Err(format!("the line has {} cells, not the 7 of `{FORM}`", cells.len()).into());
    };
    if name.is_empty() || name.contains(|c: char| c.is_control() || ",=".contains(c)) {
        return Err(format!("{} is no name for an option", quote(name)).into());
    }
    let kind = parse_kind(kind).ok_or(format!("the type is int or float, not {}", quote(kind)))?;
    let number = |column: &str, cell: &str| {
        parse_number(cell).ok_or(format!("{column} is a number, not {}", quote(cell)))
    };
    let parameter = Parameter {
        name: name.into(),
        kind,
        start: number("the value", start)?,
        min: number("min", min)?,
        max: number("max", max)?,
        c_end: number("C_end", c_end)?,
        r_end: number("R_end", r_end)?,
    };
    check(&parameter)?;
    Ok(parameter)
}

fn check(parameter: &Parameter) -> Result<(), Cause> {
    let Parameter { kind, start, min, max, c_end, r_end, .. } = *parameter;
    if min >= max || !(min..=max).contains(&start) {
        return Err(format!(
            "min must be below max, and the value between them, unlike {min}, {max} and {start}"
        )
        .into());
    }
    if kind == NumberKind::Int && (min.fract(), max.fract()) != (0.0, 0.0) {
        return Err(format!("the range of an int has whole ends, unlike {min} and {max}").into());
    }
    if c_end.min(r_end) < 1.0 / MAX_NUMBER {
        return Err("C_end and R_end must be above 0".into());
    }
    Ok(())
}

/// The parameter as the agent spells it, if the agent takes its whole range.
fn as_declared(mut parameter: Parameter, declared: &[DeclaredOption]) -> Result<Parameter, Cause> {
    if declared.is_empty() {
        return Ok(parameter);
    }
    let blame = |cause| format!("the agent cannot take this line: {cause}");
    let option = agent_options::find(&parameter.name, declared).map_err(blame)?;
    parameter.name.clone_from(&option.name);
    if parameter.kind == NumberKind::Float && matches!(option.kind, OptionKind::Integer { .. }) {
        return Err(format!(
            "the agent takes only whole numbers for {}: write int",
            quote(&option.name)
        )
        .into());
    }
    for end in [parameter.min, parameter.max] {
        let options = AgentOptions::from([(parameter.name.clone(), end.to_string())]);
        agent_options::check(&options, declared).map_err(blame)?;
    }
    Ok(parameter)
}

/// The declared options that are numbers: those named in `only`, or else all that bear on play.
/// Each starts at its value in `given` or at its default, with a step and a rate that suit a run of
/// so many games.
pub fn from_declared(
    declared: &[DeclaredOption],
    given: &AgentOptions,
    only: &[String],
    games: u32,
) -> Result<Vec<Parameter>, Cause> {
    let mut parameters: Vec<Parameter> = Vec::new();
    if only.is_empty() {
        let is_for_play = |option: &&DeclaredOption| {
            !NOT_FOR_PLAY.iter().any(|word| option.name.to_lowercase().contains(word))
        };
        let options = declared.iter().filter(is_for_play).take(MAX_PARAMETERS);
        parameters.extend(options.filter_map(|option| over_range(option, given, games)));
    }
    for name in only.iter().filter(|_| !declared.is_empty()) {
        let option = agent_options::find(name.trim(), declared)?;
        let parameter = over_range(option, given, games);
        let parameter = parameter.ok_or(format!("{} is no number with a range", quote(name)))?;
        if !parameters.contains(&parameter) {
            parameters.push(parameter);
        }
    }
    if parameters.is_empty() {
        return Err(format!(
            "it declares no number to tune: give --params, a file of lines `{FORM}`"
        )
        .into());
    }
    Ok(parameters)
}

fn over_range(option: &DeclaredOption, given: &AgentOptions, games: u32) -> Option<Parameter> {
    let (kind, min, max) = match option.kind {
        OptionKind::Integer { min, max } => (NumberKind::Int, min as f64, max as f64),
        OptionKind::Float { min, max } => (NumberKind::Float, min, max),
        _ => return None,
    };
    let [min, max] = [min.max(-MAX_NUMBER), max.min(MAX_NUMBER)];
    let default = parse_number(&option.default)?;
    let start = given.get(&option.name).map_or(Some(default), |value| parse_number(value))?;
    // Such a range only keeps out nonsense, and a tenth of it would dwarf the value.
    let is_nominal = max - min >= 1000.0 && max - min > 5.0 * default.abs();
    let c_end = if is_nominal && default != 0.0 { default.abs() / 4.0 } else { (max - min) / 10.0 };
    let c_end = if kind == NumberKind::Int { c_end.max(0.5) } else { c_end };
    // At this rate, luck alone moves a value by about one step over the whole run.
    let r_end = 0.7 / f64::from(games).sqrt();
    let parameter = Parameter { name: option.name.clone(), kind, start, min, max, c_end, r_end };
    check(&parameter).is_ok().then_some(parameter)
}

#[cfg(test)]
mod tests {
    use hotbout_rules::Rng;

    use super::*;

    fn declared() -> [DeclaredOption; 4] {
        [
            DeclaredOption::integer("Hash", 16, 1..=1024),
            DeclaredOption::integer("Margin", 80, 0..=10_000),
            DeclaredOption::float("Late Cut", 0.5, -1.0..=1.0),
            DeclaredOption::switch("Ponder", false),
        ]
    }

    fn parsed(text: &str) -> Result<Vec<Parameter>, String> {
        let file = TextFile::from_reader("p.txt", text.as_bytes(), 9999).unwrap();
        read(&file, &declared()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        let plain =
            parsed("Margin, int, 80.0, 0, 200, 10, 0.002\nLate Cut, float, 0.5, -1, 1, 0.1, 0.002");
        assert_eq!(plain.as_ref().unwrap()[1].min, -1.0);
        for text in [
            "\u{feff}Tune 12\r\nname,type,value,min,max,C_end,R_end\r\n\r\nMARGIN,INT,80,0,200,10,2e-3,\r\n\"late cut\",Float,.5,-1,1,.1,.002 # new\r\n",
            "Margin;int;80;0;200;10;0,002\nLate Cut;float;0,5;−1;1;0,1;0,002",
            "Margin int  80 0 200 10 0.002\nLate Cut\tfloat\t0.5\t-1\t1\t0.1\t0.002",
        ] {
            assert_eq!(parsed(text), plain, "{text}");
        }
    }

    #[test]
    fn each_mistake_is_named_with_its_line() {
        for (line, cause) in [
            ("Margin, int, 80, 0, 200, 10", "6 cells"),
            ("Margin, itn, 80, 0, 200, 10, 0.002", "int or float"),
            ("Margni, int, 80, 0, 200, 10, 0.002", "did you mean `Margin`?"),
            ("Margin, int, 300, 0, 200, 10, 0.002", "between them"),
            ("Margin, int, 80, -5, 200, 10, 0.002", "from 0 to 10000"),
            ("Margin, float, 80, 0, 200, 10, 0.002", "write int"),
            ("Margin, int, nan, 0, 200, 10, 0.002", "the value is a number"),
            ("Margin, int, 80, 0, 200, 0, 0.002", "above 0"),
        ] {
            let error = parsed(&format!("# mine\n{line}")).unwrap_err();
            assert!(error.starts_with("p.txt:2: ") && error.contains(cause), "{error}");
        }
    }

    #[test]
    fn whatever_is_read_can_be_perturbed_within_its_range() {
        let numbers = ["0", "1", "-1", "0.5", "1e15", "1e-15", "1e400", "-0.25", "x"];
        let mut rng = Rng::new(1);
        let mut accepted = 0;
        for _ in 0..20_000 {
            let cells = [(); 5].map(|()| rng.pick(&numbers).unwrap()).join(",");
            let Ok(read) = parsed(&format!("Late Cut,float,{cells}")) else { continue };
            let Parameter { start, min, max, .. } = read[0];
            let tried = read[0].perturb(start, read[0].step_and_rate(1, 9), || rng.fraction());
            assert!((min..=max).contains(&read[0].rounded(tried.plus)) && tried.shift.is_finite());
            accepted += 1;
        }
        assert!(accepted > 50, "{accepted}");
    }

    #[test]
    fn declared_ranges_leave_out_resources_and_start_where_the_user_says() {
        let given = AgentOptions::from([("Margin".into(), "40".into())]);
        let found = from_declared(&declared(), &given, &[], 100).unwrap();
        let found: Vec<_> = found.iter().map(|it| (&*it.name, it.start, it.c_end)).collect();
        assert_eq!(found, [("Margin", 40.0, 20.0), ("Late Cut", 0.5, 0.2)]);
    }
}
