use anyhow::{Result, anyhow, bail};
use hotbout_rules::text::quote;
use hotbout_stats::{Counts, Estimate, Sprt};
use serde_json::json;

use crate::cli::{Exit, Global, flags::SprtFlags};

/// Work out Elo and the log-likelihood ratio from counts of results
#[derive(clap::Args)]
pub struct Args {
    /// Worst first: losses,draws,wins, or five counts of pairs that scored 0 to 2 points
    #[arg(long, value_name = "C,...", value_parser = parse_counts, allow_hyphen_values = true)]
    counts: Counts,
    #[command(flatten)]
    sprt: SprtFlags,
}

fn parse_counts(text: &str) -> Result<Counts> {
    let words = text.split([',', ' ', ';', '[', ']']).filter(|word| !word.is_empty());
    let count = |word: &str| {
        let count = word.parse::<u32>().map(u64::from);
        count.map_err(|_| anyhow!("{} is no count from 0 to {}", quote(word), u32::MAX))
    };
    match *words.map(count).collect::<Result<Vec<_>>>()? {
        [a, b, c] => Ok(Counts::Games([a, b, c])),
        [a, b, c, d, e] => Ok(Counts::Pairs([a, b, c, d, e])),
        ref other => bail!("give three counts of games or five of pairs, not {}", other.len()),
    }
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let sprt = args.sprt.over(Sprt::default());
    sprt.check(&args.counts).map_err(anyhow::Error::msg)?;
    if args.counts.is_empty() {
        bail!("--counts: every count is 0, so there is nothing to work out");
    }
    let llr = sprt.llr(&args.counts);
    let estimate = args.counts.estimate();
    let verdict = sprt.passes(llr).map_or("undecided", |pass| if pass { "pass" } else { "fail" });
    let mut answer = json!(estimate);
    answer["llr"] = json!(llr);
    answer["llr_bounds"] = json!(sprt.thresholds());
    answer["verdict"] = json!(verdict);
    let Estimate { elo, elo_error, nelo, nelo_error, los } = estimate;
    let [fail, pass] = sprt.thresholds();
    let [lower, upper] = sprt.bounds;
    let text = format!(
        "Elo   {elo:+.2} ± {elo_error:.2}\nnElo  {nelo:+.2} ± {nelo_error:.2}\nLOS   {los:.2}%\n\
         LLR   {llr:.2} ({fail:.2}, {pass:.2}) for {} bounds {lower}, {upper}: {verdict}",
        sprt.model
    );
    global.print(&answer, text)?;
    Ok(Exit::Success)
}
