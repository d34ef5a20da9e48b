//! Likeness of source: the share of one agent's own code that the other has too.
//!
//! Code is compared in phrases of a few tokens. Within a phrase a name is known only by where it
//! first stands, so renaming changes nothing, while `a = a + b` still differs from `a = b + c`.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
    path::Path,
};

use hotbout_files::{MAX_TEXT, TextFile};
use hotbout_rules::text::escape;
use walkdir::WalkDir;

use super::{
    matrix::LikenessMatrix,
    tokens::{self, Comments, SourceToken, TokenKind},
};

/// The tokens in a phrase.
const PHRASE: usize = 12;
/// An agent with fewer phrases of its own is not compared.
const MIN_PHRASES: usize = 20;
/// A phrase is common property if more agents than this have it, and more than half of all.
const MAX_SHARERS: usize = 5;
/// So many others, or a tenth of all, may write like one of a pair before that counts as usual.
const MIN_RING: usize = 4;
/// The most bytes of source that are read of one agent.
const MAX_SOURCE: usize = 4_000_000;

pub struct SourceFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone)]
struct Phrase {
    hash: u64,
    /// The index of its file.
    file: usize,
    lines: Range<usize>,
}

/// Some lines of one of an agent's files.
pub struct Passage<'a> {
    pub file: &'a SourceFile,
    /// From 0.
    pub lines: Range<usize>,
}

/// One agent's code.
#[derive(Default)]
pub struct Code {
    pub files: Vec<SourceFile>,
    /// In order. Those of the starter and of the class are taken out by [`Code::keep_own`].
    phrases: Vec<Phrase>,
}

impl Code {
    pub fn new(files: impl IntoIterator<Item = SourceFile>) -> Code {
        let mut code = Code::default();
        for file in files {
            let Some(comments) = Comments::of(&file.name, &file.text) else { continue };
            let tokens = tokens::split(&file.text, comments);
            code.phrases.extend(tokens.windows(PHRASE).map(|tokens| Phrase {
                hash: hash(tokens),
                file: code.files.len(),
                lines: tokens[0].line..tokens[PHRASE - 1].line + 1,
            }));
            code.files.push(file);
        }
        code
    }

    /// The source files in a build's folder. `agent` names it in a warning.
    pub fn read(folder: &Path, agent: &str) -> Code {
        let mut files = Vec::new();
        let mut bytes = 0;
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        for entry in entries.filter(|entry| entry.file_type().is_file()) {
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            let name = name.to_string_lossy().into_owned();
            let text = TextFile::read(entry.path(), MAX_TEXT).map(|file| file.text);
            if Comments::of(&name, text.as_deref().unwrap_or_default()).is_none() {
                continue;
            }
            match text.ok().filter(|text| bytes + text.len() <= MAX_SOURCE) {
                Some(text) => {
                    bytes += text.len();
                    files.push(SourceFile { name, text });
                }
                None => tracing::warn!(
                    "{} of {} is not compared: it is too large, or no text",
                    escape(&name),
                    escape(agent)
                ),
            }
        }
        Code::new(files)
    }

    fn hashes(&self) -> HashSet<u64> {
        self.phrases.iter().map(|phrase| phrase.hash).collect()
    }

    /// Takes out of each agent's code what a starter has, and what much of the class has.
    pub fn keep_own(class: &mut [&mut Code], starters: &[Code]) {
        let given: HashSet<u64> = starters.iter().flat_map(Code::hashes).collect();
        let mut sharers: HashMap<u64, usize> = HashMap::new();
        for hash in class.iter().flat_map(|code| code.hashes()) {
            *sharers.entry(hash).or_default() += 1;
        }
        let most = MAX_SHARERS.max(class.len() / 2);
        for code in class {
            code.phrases.retain(|it| !given.contains(&it.hash) && sharers[&it.hash] <= most);
        }
    }

    /// The runs of phrases that two agents share, the longest first.
    pub fn passages<'a>(&'a self, other: &'a Code) -> Vec<[Passage<'a>; 2]> {
        let mut places: HashMap<u64, Vec<&Phrase>> = HashMap::new();
        for phrase in &other.phrases {
            places.entry(phrase.hash).or_default().push(phrase);
        }
        let mut runs: Vec<[Phrase; 2]> = Vec::new();
        for own in &self.phrases {
            let Some(theirs) = places.get(&own.hash) else { continue };
            let run = runs.last_mut().filter(|run| run[0].is_continued_by(own));
            let next =
                run.as_ref().and_then(|run| theirs.iter().find(|it| run[1].is_continued_by(it)));
            if let Some((run, next)) = run.zip(next) {
                run[0].lines.end = own.lines.end;
                run[1].lines.end = run[1].lines.end.max(next.lines.end);
            } else {
                runs.push([own.clone(), theirs[0].clone()]);
            }
        }
        runs.sort_by_key(|run| std::cmp::Reverse(run[0].lines.len()));
        let passage =
            |code: &'a Code, run: Phrase| Passage { file: &code.files[run.file], lines: run.lines };
        runs.into_iter().map(|[own, theirs]| [passage(self, own), passage(other, theirs)]).collect()
    }
}

impl Phrase {
    /// A line or two that was added or changed does not end a run.
    fn is_continued_by(&self, next: &Phrase) -> bool {
        self.file == next.file
            && (self.lines.start..=self.lines.end + 2).contains(&next.lines.start)
    }
}

fn hash(tokens: &[SourceToken]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for token in tokens {
        match token.kind {
            TokenKind::Name(_) => {
                tokens.iter().position(|it| it.kind == token.kind).hash(&mut hasher)
            }
            kind => (kind, u8::MAX).hash(&mut hasher),
        }
    }
    hasher.finish()
}

/// The likeness of each two agents' code; none if either has too little of its own. The fewer agents
/// have a phrase, the more it weighs.
pub fn likeness(class: &[&Code]) -> LikenessMatrix {
    let mut owners: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
    for (agent, code) in class.iter().enumerate() {
        for hash in code.hashes() {
            owners.entry(hash).or_default().push(agent);
        }
    }
    // By the higher index and then the lower. What an agent shares with itself is all its weight.
    let mut shared = vec![vec![0.0_f64; class.len()]; class.len()];
    for owners in owners.values() {
        let weight = ((class.len() + 1) as f64 / owners.len().max(2) as f64).ln();
        for (at, &agent) in owners.iter().enumerate() {
            owners[..=at].iter().for_each(|&other| shared[agent][other] += weight);
        }
    }
    let has_enough: Vec<bool> = class.iter().map(|it| it.hashes().len() >= MIN_PHRASES).collect();
    let share = |a: usize, b: usize| {
        (has_enough[a] && has_enough[b]).then(|| shared[a][b] / shared[a][a].min(shared[b][b]))
    };
    LikenessMatrix::new(class.len(), MIN_RING.max(class.len() / 10), share)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STARTER: &str = "import json, sys\nfor line in sys.stdin:\n    print(json.dumps(choose(json.loads(line))), flush=True)\n";
    const OWN: &str = "def choose(turn):\n    best = None\n    for move in turn['moves']:\n        if best is None or len(move) * 3 < len(best) - 1:\n            best = move\n    return {'move': best}\n";
    const OTHER: &str = "def choose(t):\n    ms = sorted(t['moves'], key=lambda m: (m[0], -ord(m[1])))\n    return dict(move=ms[len(ms) // 2] if ms else 'pass')\n";

    #[test]
    fn a_disguised_copy_is_alike_and_a_shared_starter_is_not() {
        let code = |text: &str| {
            Code::new([SourceFile { name: "a.py".into(), text: format!("{text}{STARTER}") }])
        };
        let disguised =
            OWN.replace("best", "top").replace(":\n", ":  # mine\n\n").replace('3', "4");
        let [mut a, mut b, mut c, mut bare] = [OWN, &disguised, OTHER, ""].map(code);
        Code::keep_own(&mut [&mut a, &mut b, &mut c, &mut bare], &[code("")]);
        let likeness = likeness(&[&a, &b, &c, &bare]);
        assert_eq!((likeness.of(1, 0), likeness.of(0, 3)), (Some(1.0), None));
        assert!(likeness.of(0, 2).unwrap() < 0.1);
        assert_eq!(a.passages(&b)[0][0].lines.start, 0);
    }
}
