//! All that goes to stderr: log lines, errors, and the bars and tables that redraw below them.

use std::{
    fmt::Display,
    io::{
        IsTerminal, Write, {self},
    },
    sync::LazyLock,
    time::{Duration, Instant},
};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use tracing::Level;
use tracing_subscriber::{Layer, filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

fn colourful() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Whether stderr can show something that redraws.
pub fn is_live() -> bool {
    !BARS.is_hidden()
}

/// Runs `print` with the bars out of its way.
pub fn above_bars<T>(print: impl FnOnce() -> T) -> T {
    BARS.suspend(print)
}

/// A bar that counts up to `length`, and is cleared when it is dropped.
pub fn progress_bar(length: u64) -> ProgressBar {
    bar("{bar:30} {pos}/{len}  {eta} left  {wide_msg}", length)
}

/// Lines of text that redraw in place when their message is set.
pub fn live_text() -> ProgressBar {
    bar("{msg}", 0)
}

/// A line of progress: it redraws on a terminal, and elsewhere is logged now and then.
pub struct ProgressLine {
    bar: ProgressBar,
    logged: Instant,
}

impl ProgressLine {
    const LOG_EVERY: Duration = Duration::from_secs(10);

    pub fn new(bar: ProgressBar) -> ProgressLine {
        ProgressLine { bar, logged: Instant::now() }
    }

    pub fn show(&mut self, done: u64, text: impl FnOnce() -> String) {
        if is_live() {
            self.bar.set_position(done);
            self.bar.set_message(text());
        } else if self.logged.elapsed() > ProgressLine::LOG_EVERY {
            self.logged = Instant::now();
            let count =
                self.bar.length().filter(|&all| all > 0).map(|all| format!("{done}/{all}  "));
            tracing::info!("{}{}", count.unwrap_or_default(), text());
        }
    }
}

fn bar(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    BARS.add(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// Prints lines on stderr, whatever the log's level.
pub fn note(text: impl Display) {
    // With stderr closed there is nobody to tell.
    let _ = above_bars(|| writeln!(io::stderr(), "{text}"));
}

pub fn show_error(error: impl Display) {
    note(format_args!(
        "{} {error}",
        console::style("error:").red().bold().force_styling(colourful())
    ));
}

struct AboveBars;

impl Write for AboveBars {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        above_bars(|| io::stderr().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Logs at the levels that `RUST_LOG` gives, or else from `info` up.
pub fn start_logging() {
    let given = std::env::var("RUST_LOG").ok().filter(|text| !text.is_empty());
    let usual = || Targets::new().with_target("hotbout", Level::INFO).with_default(Level::WARN);
    let filter = given.and_then(|text| text.parse().ok()).unwrap_or_else(usual);
    let lines = tracing_subscriber::fmt::layer().with_target(false).with_ansi(colourful());
    let lines = lines.log_internal_errors(false).with_writer(|| AboveBars);
    tracing_subscriber::registry().with(lines.with_filter::<Targets>(filter)).init();
}
