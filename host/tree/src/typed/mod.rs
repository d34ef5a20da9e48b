//! A tree as people type it: `A(B(D=3 E=12) C(F=2 G=8))`, or with no names, `[[3, 12], [2, 8]]`.

mod tokens;

use std::{collections::HashSet, iter::Peekable, vec};

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::quote;

use self::tokens::{Token, tokens};
use crate::{MAX_DEPTH, NodeKind, Tree, tree::Id};

/// Reads a tree whose levels take turns, starting with `root`: [`NodeKind::Max`] or [`NodeKind::Min`].
pub fn read(file: &TextFile, root: NodeKind) -> Result<Tree, FileError> {
    let tokens = tokens(file)?.into_iter().peekable();
    let mut reader = Reader {
        file,
        tokens,
        line: 1,
        tree: Tree::default(),
        names: HashSet::new(),
        named_leaves: None,
    };
    if reader.tokens.peek().is_none() {
        return Err(file.error("there is no tree: write one like A(B(D=3 E=12) C(F=2 G=8))"));
    }
    reader.node(None, root, 0)?;
    if reader.next().is_some() {
        return Err(reader.error("more follows the end of the tree: a bracket is missing or spare"));
    }
    reader.name_the_rest();
    reader.tree.back_up();
    Ok(reader.tree)
}

struct Reader<'a> {
    file: &'a TextFile,
    tokens: Peekable<vec::IntoIter<(usize, Token)>>,
    /// The line of the last token taken.
    line: usize,
    tree: Tree,
    names: HashSet<String>,
    /// Whether the first leaf had a name.
    named_leaves: Option<bool>,
}

impl Reader<'_> {
    fn next(&mut self) -> Option<Token> {
        let (line, token) = self.tokens.next()?;
        self.line = line;
        Some(token)
    }

    fn error(&self, cause: impl std::fmt::Display) -> FileError {
        self.file.error_at(self.line, cause)
    }

    fn node(&mut self, parent: Option<Id>, kind: NodeKind, depth: usize) -> Result<(), FileError> {
        let (name, body) = match self.next() {
            Some(Token::Name(name)) if !self.names.insert(name.clone()) => {
                return Err(self.error(format!("two nodes are named {}", quote(&name))));
            }
            Some(Token::Name(name)) => {
                self.tokens.next_if(|(_, token)| *token == Token::Equals);
                (name, self.next())
            }
            body => (String::new(), body),
        };
        match body {
            Some(Token::Number(value)) => self.leaf(parent, &name, value),
            Some(Token::Open(_)) if depth == MAX_DEPTH => {
                Err(self.error(format!("the tree is more than {MAX_DEPTH} levels deep")))
            }
            Some(Token::Open(closer)) => {
                let id = self.tree.add(parent, &name, kind, 0.0);
                self.children(id, closer, depth + 1)
            }
            _ if name.is_empty() => {
                Err(self.error("a name, a number or an opening bracket is missing"))
            }
            _ => Err(self.error(format!(
                "{} needs a value, like {name}=3, or children in brackets",
                quote(&name)
            ))),
        }
    }

    fn leaf(&mut self, parent: Option<Id>, name: &str, value: f64) -> Result<(), FileError> {
        let named = !name.is_empty();
        if named && matches!(self.tokens.peek(), Some((_, Token::Open(_)))) {
            return Err(self.error(format!("{} has both a value and children", quote(name))));
        }
        // This also catches L=4,5, which would otherwise read as two leaves.
        if *self.named_leaves.get_or_insert(named) != named {
            return Err(self.error(format!("the leaf worth {value} breaks the pattern: name every leaf or none, and write decimals like 4.5")));
        }
        self.tree.add(parent, name, NodeKind::Leaf, value);
        Ok(())
    }

    fn children(&mut self, id: Id, closer: char, depth: usize) -> Result<(), FileError> {
        let opened = self.line;
        let kind =
            if self.tree.nodes[id].kind == NodeKind::Max { NodeKind::Min } else { NodeKind::Max };
        while !matches!(self.tokens.peek(), None | Some((_, Token::Close(_)))) {
            self.node(Some(id), kind, depth)?;
        }
        match self.next() {
            Some(token) if token != Token::Close(closer) => {
                Err(self.error(format!("the bracket from line {opened} must close with {closer}")))
            }
            Some(_) if self.tree.nodes[id].children.is_empty() => {
                Err(self.error("the brackets are empty"))
            }
            Some(_) => Ok(()),
            None => {
                Err(self.file.error_at(opened, format!("a bracket is never closed with {closer}")))
            }
        }
    }

    /// Gives the unnamed nodes the free names from A, B, ... Z, AA, AB, level by level.
    fn name_the_rest(&mut self) {
        let mut free = (0..).map(letters).filter(|name| !self.names.contains(name));
        let mut queue = std::collections::VecDeque::from([0]);
        while let Some(id) = queue.pop_front() {
            let node = &mut self.tree.nodes[id];
            if node.label.is_empty() {
                node.label = free.next().expect("names never run out").into();
            }
            queue.extend(&node.children);
        }
    }
}

fn letters(number: usize) -> String {
    let start = if number < 26 { String::new() } else { letters(number / 26 - 1) };
    format!("{start}{}", char::from(b'A' + (number % 26) as u8))
}
