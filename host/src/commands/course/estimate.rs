//! Saying how long a course will take, before it is played.

use std::time::Duration;

use anyhow::Result;
use hotbout_course::{Course, Forecast, GameTimes, Workload};
use hotbout_runner::CommandPipeline;
use indicatif::{HumanCount, HumanDuration};
use serde_json::{Value, json};

use crate::cli::{Exit, Global};

/// A sample would be a large part of a run with fewer games than this.
const WORTH_SAMPLING: u64 = 2000;
/// A run that is longer than this is offered a shorter league.
const TOO_LONG: Duration = Duration::from_secs(12 * 3600);

/// Logs the length of the run that is about to start.
pub fn announce(course: &Course, pipeline: &mut CommandPipeline) -> Result<()> {
    let workload = course.workload();
    let games = count(&workload, workload.games());
    let mut times = workload.times_at_full_clock(pipeline.runner().slots());
    match times.filter(|_| workload.games() > 0).map(|times| workload.forecast(times).time) {
        Some(time) => tracing::info!(
            "{games} to play, which takes {} if every agent uses all its time",
            HumanDuration(time)
        ),
        None => tracing::info!("{games} to play"),
    }
    if workload.games() >= WORTH_SAMPLING {
        tracing::info!("timing a sample of them");
        let measured = workload.measure(pipeline)?;
        tracing::info!("{}", describe(&workload, workload.forecast(measured)));
        times = Some(measured);
    }
    let too_long = times.filter(|times| workload.forecast(*times).time > TOO_LONG);
    if let Some(offer) = too_long.and_then(|times| offer(course, &workload, times)) {
        tracing::warn!("{offer}");
    }
    Ok(())
}

/// Prints the length that a run would have.
pub fn print(course: &Course, pipeline: &mut CommandPipeline, global: &Global) -> Result<Exit> {
    let workload = course.workload();
    let times = workload.measure(pipeline)?;
    let forecast = workload.forecast(times);
    let mut answer = as_json(forecast);
    answer["upper_bound"] = workload.is_upper_bound.into();
    answer["sampled"] = workload.forecast_if_sampled(times).map(as_json).into();
    let lines = [describe(&workload, forecast)].into_iter().chain(offer(course, &workload, times));
    global.print(&answer, lines.collect::<Vec<_>>().join("\n"))?;
    Ok(Exit::Success)
}

fn as_json(forecast: Forecast) -> Value {
    json!({ "games": forecast.games, "seconds": forecast.time.as_secs_f64() })
}

fn count(workload: &Workload, games: u64) -> String {
    let bound = if workload.is_upper_bound { "up to " } else { "" };
    format!("{bound}{} games", HumanCount(games))
}

fn describe(workload: &Workload, forecast: Forecast) -> String {
    format!("{}, in about {}", count(workload, forecast.games), HumanDuration(forecast.time))
}

fn offer(course: &Course, workload: &Workload, times: GameTimes) -> Option<String> {
    let shorter = describe(workload, workload.forecast_if_sampled(times)?);
    let swiss = if course.manifest().game.seats() == 2 { "\"swiss\" or " } else { "" };
    Some(format!("with league = {swiss}\"sampled\" in course.toml: {shorter}"))
}
