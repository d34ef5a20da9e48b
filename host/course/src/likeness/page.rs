//! The page on which staff see each pair side by side.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use hotbout_arena::Error;
use hotbout_os::{Rights, files::create_draft};
use hotbout_store::StoreError;

use super::{
    Comparison, Pair,
    entrants::Compared,
    source::{Passage, SourceFile},
};
use crate::html::escape;

/// The page, within the output folder.
const FILE: &str = "similar.html";
const MAX_PASSAGES: usize = 12;
const MAX_MOVES: usize = 8;
/// The most lines of one agent's whole source that are shown.
const MAX_LINES: usize = 1500;

impl Comparison {
    /// Writes a page with these pairs in the output folder, which only its owner can read.
    pub fn write_page(&self, pairs: &[Pair], output: &Path) -> Result<PathBuf, Error> {
        let path = output.join(FILE);
        let sections = pairs.iter().enumerate().map(|(at, pair)| self.section(pair, at));
        let page = include_str!("page.html").to_owned() + &sections.collect::<String>();
        let written = || -> io::Result<()> {
            let mut draft = create_draft(output, Rights::OwnerReads)?;
            draft.write_all(page.as_bytes())?;
            draft.persist(&path).map(drop).map_err(|failure| failure.error)
        };
        written().map_err(|error| StoreError::File(path.clone(), error))?;
        Ok(path)
    }

    fn section(&self, pair: &Pair, index: usize) -> String {
        let [a, b] = pair.indexes.map(|at| &self.agents[at]);
        let figure = |it: Option<f64>| it.map_or("not known".into(), |it| format!("{it:.2}"));
        let mut section = format!(
            "<details{}><summary><b><bdi>{}</bdi></b> and <b><bdi>{}</bdi></b>: source {}, play {}</summary>\n",
            if index == 0 { " open" } else { "" },
            escape(&pair.a),
            escape(&pair.b),
            figure(pair.source),
            figure(pair.play),
        );
        section += &self.moves(pair);
        let passages = a.code.passages(&b.code);
        section += &format!("<h2>Passages that both have: {}</h2>\n", passages.len());
        for [left, right] in passages.iter().take(MAX_PASSAGES) {
            section += &sides(&passage(a, left), &passage(b, right));
        }
        let whole = sides(&whole_source(a), &whole_source(b));
        section
            + &format!("<details><summary>All their source</summary>{whole}</details></details>\n")
    }

    fn moves(&self, pair: &Pair) -> String {
        let [a, b] = pair.indexes;
        let shared = self.play.shared_moves(a, b);
        let mut table = format!(
            "<h2>The same move in {} of {} positions</h2>\n\
             <table><tr><th>Position<th>Their move<th>Legal moves<th>Others who chose it\n",
            shared.len(),
            self.polls.len()
        );
        for &(index, others) in shared.iter().take(MAX_MOVES) {
            let poll = &self.polls[index];
            table += &format!(
                "<tr><td><code>{}</code><td><code>{}</code><td>{}<td>{others} of {}\n",
                escape(&poll.position),
                escape(poll.moves[a].as_deref().unwrap_or_default()),
                poll.legal_moves,
                poll.moves.iter().flatten().count() - 2,
            );
        }
        table + "</table>\n"
    }
}

fn sides(left: &str, right: &str) -> String {
    format!("<div class=\"sides\"><div>{left}</div><div>{right}</div></div>\n")
}

fn passage(agent: &Compared, Passage { file, lines }: &Passage) -> String {
    let shown = file.text.lines().skip(lines.start).take(lines.len());
    let code: Vec<String> = shown.map(|line| escape(&line.replace('\t', "    "))).collect();
    let place = format!("{}: {}, from line {}", agent.name, file.name, lines.start + 1);
    format!("<small>{}</small><pre>{}</pre>", escape(&place), code.join("\n"))
}

fn whole_source(agent: &Compared) -> String {
    let mut room = MAX_LINES;
    let show = |file: &SourceFile| {
        let length = file.text.lines().count();
        let shown = length.min(room);
        room -= shown;
        let rest = if shown < length {
            format!("<p>and {} more lines</p>", length - shown)
        } else {
            String::new()
        };
        passage(agent, &Passage { file, lines: 0..shown }) + &rest
    };
    let files: String = agent.code.files.iter().map(show).collect();
    if files.is_empty() { "<p>It has no source code.</p>".into() } else { files }
}
