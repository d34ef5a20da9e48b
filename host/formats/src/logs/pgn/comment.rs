//! The comment on a move, as cutechess has it, with a clock as lichess has it, and with nodes and a
//! line as fastchess has them: `{+0.35/12 0.123s, n=900 [%clk 0:00:09.977] pv="e2e4 e7e5"}`.

use std::time::Duration;

use hotbout_referee::SearchReport;

/// What a comment says of its move.
#[derive(Debug, Default, PartialEq)]
pub struct MoveComment {
    pub report: SearchReport,
    /// The time that the move took.
    pub time: Option<Duration>,
    /// The time that was left after it.
    pub clock: Option<Duration>,
}

/// Appends a number, with zeros before it up to `width`. This runs several times for every move,
/// and `write!` takes five times as long.
pub fn push_number(mut number: u64, width: usize, out: &mut String) {
    let mut digits = [b'0'; 20];
    let mut start = digits.len();
    while number > 0 {
        start -= 1;
        digits[start] += (number % 10) as u8;
        number /= 10;
    }
    for &digit in &digits[start.min(digits.len() - width)..] {
        out.push(char::from(digit & 0x7f));
    }
}

/// Appends the comment from its opening brace up to its line of moves.
pub fn write(
    report: Option<&SearchReport>,
    time: Duration,
    clock: Option<Duration>,
    out: &mut String,
) {
    out.push('{');
    if let Some(report) = report {
        write_search(report, out);
    }
    push_number(time.as_secs(), 1, out);
    push_millis(time, out);
    out.push('s');
    if let Some(nodes) = report.and_then(|report| report.nodes) {
        out.push_str(", n=");
        push_number(nodes, 1, out);
    }
    if let Some(clock) = clock {
        out.push_str(" [%clk ");
        push_number(clock.as_secs() / 3600, 1, out);
        for part in [clock.as_secs() / 60 % 60, clock.as_secs() % 60] {
            out.push(':');
            push_number(part, 2, out);
        }
        push_millis(clock, out);
        out.push(']');
    }
}

/// A report's line, up to any word that could end the comment or be taken for something else.
pub fn plain_line(report: &SearchReport) -> &[String] {
    let is_plain = |step: &&String| step.bytes().all(|byte| byte.is_ascii_alphanumeric());
    &report.line[..report.line.iter().take_while(is_plain).count()]
}

fn push_millis(time: Duration, out: &mut String) {
    out.push('.');
    push_number(time.subsec_millis().into(), 3, out);
}

fn write_search(report: &SearchReport, out: &mut String) {
    if let Some(moves) = report.mate {
        // A mate is counted in plies.
        out.push_str(if moves > 0 { "+M" } else { "-M" });
        push_number(2 * u64::from(moves.unsigned_abs()) - u64::from(moves > 0), 1, out);
    } else if let Some(score) = report.score {
        out.push(if score < 0 { '-' } else { '+' });
        push_number((score.unsigned_abs() / 100).into(), 1, out);
        out.push('.');
        push_number((score.unsigned_abs() % 100).into(), 2, out);
    } else if report.depth.is_none() {
        return;
    }
    out.push('/');
    push_number(report.depth.unwrap_or(0).into(), 1, out);
    out.push(' ');
}

/// Reads what it can: a comment may be any words.
pub fn read(text: &str) -> MoveComment {
    let mut comment = MoveComment::default();
    let words: Vec<&str> = text.split([' ', '\n', ',', ']']).filter(|it| !it.is_empty()).collect();
    let seconds = |word: &str| parse_seconds(word.strip_suffix('s')?);
    match words[..] {
        // OpenBench's form, with the selective depth, milliseconds and nodes.
        [score, depths, millis, nodes, ..] if read_search(score, depths, &mut comment.report) => {
            comment.time = millis.parse().ok().map(Duration::from_millis);
            comment.report.nodes = nodes.parse().ok();
        }
        [first, ref rest @ ..] => {
            let (score, depth) = first.split_once('/').unwrap_or_default();
            let has_search = read_score(score, depth, &mut comment.report);
            comment.time = seconds(if has_search { rest.first().unwrap_or(&"") } else { first });
        }
        [] => {}
    }
    for (index, word) in words.iter().enumerate() {
        let time = || parse_clock(words.get(index + 1)?);
        match *word {
            "[%clk" => comment.clock = time(),
            "[%emt" => comment.time = time(),
            _ => {
                let nodes = word.strip_prefix("n=").and_then(|nodes| nodes.parse().ok());
                comment.report.nodes = comment.report.nodes.or(nodes);
            }
        }
    }
    if let Some((line, _)) = text.split_once("pv=\"").and_then(|(_, rest)| rest.split_once('"')) {
        comment.report.line = line.split_whitespace().map(String::from).collect();
    }
    comment
}

fn read_search(score: &str, depths: &str, report: &mut SearchReport) -> bool {
    depths.split_once('/').is_some_and(|(depth, _)| read_score(score, depth, report))
}

/// Says whether the words are a score, which may be empty, and a depth.
fn read_score(score: &str, depth: &str, report: &mut SearchReport) -> bool {
    let Ok(depth) = depth.parse::<u32>() else { return false };
    if let Some((sign, plies)) = score.split_once('M') {
        let Ok(moves) = plies.parse::<u16>().map(|plies| i32::from(plies.div_ceil(2))) else {
            return false;
        };
        report.mate = Some(if sign == "-" { -moves } else { moves });
    } else if !score.is_empty() {
        let Some(pawns) = score.parse::<f64>().ok().filter(|_| score.contains('.')) else {
            return false;
        };
        report.score = Some((pawns * 100.0).round() as i32);
    }
    report.depth = Some(depth).filter(|&depth| depth > 0);
    true
}

/// Reads `H:MM:SS`, with any fraction.
fn parse_clock(text: &str) -> Option<Duration> {
    let mut parts = text.rsplit(':').zip([1, 60, 3600]);
    parts.try_fold(Duration::ZERO, |sum, (part, unit)| Some(sum + parse_seconds(part)? * unit))
}

/// Reads seconds to the millisecond, up to some years.
pub fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..1e8).contains(seconds))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}
