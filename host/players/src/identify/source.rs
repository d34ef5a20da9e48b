//! What C, C++ and Java source declares, as far as its words show.

/// How Java source is compiled and started.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct JavaNames {
    /// The public top-level class, after which the file must be named.
    pub public: Option<String>,
    pub main: Option<JavaMain>,
}

/// Where a `main` method is.
#[derive(Debug, PartialEq, Eq)]
pub enum JavaMain {
    /// In the top-level class of this full name.
    InClass(String),
    /// In no class, so that the compiler makes one with the file's name.
    Classless,
}

pub fn java_names(source: &str) -> JavaNames {
    let code = without_comments(source);
    let mut names = JavaNames::default();
    let mut package = String::new();
    let mut class = "";
    let mut depth = 0;
    let mut is_public = false;
    for pair in tokens(&code).windows(2) {
        match (pair[0], depth) {
            ("{", _) => depth += 1,
            ("}", _) => depth -= 1,
            ("package", 0) => package = format!("{}.", pair[1]),
            ("public", 0) => is_public = true,
            ("class" | "enum" | "record" | "interface", 0) => {
                class = pair[1];
                if std::mem::take(&mut is_public) && class.len() < 200 {
                    names.public.get_or_insert(class.into());
                }
            }
            ("void", 0) if pair[1] == "main" => {
                return JavaNames { public: None, main: Some(JavaMain::Classless) };
            }
            ("void", 1) if pair[1] == "main" => {
                names.main.get_or_insert(JavaMain::InClass(format!("{package}{class}")));
            }
            _ => {}
        }
    }
    names
}

/// Whether C or C++ source has a function `main`.
pub fn has_c_main(source: &str) -> bool {
    tokens(&without_comments(source)).windows(2).any(|pair| pair == ["main", "("])
}

/// The dotted names, the braces and the opening parentheses.
fn tokens(code: &str) -> Vec<&str> {
    let ends_name = |c: char| !c.is_alphanumeric() && !"_$.".contains(c);
    let mut tokens = Vec::new();
    for piece in code.split_inclusive(ends_name) {
        let (name, mark) = piece.split_at(piece.trim_end_matches(ends_name).len());
        tokens.extend(Some(name).filter(|name| !name.is_empty()));
        tokens.extend(Some(mark).filter(|mark| ["{", "}", "("].contains(mark)));
    }
    tokens
}

/// The source without its comments, strings and characters.
fn without_comments(mut source: &str) -> String {
    let mut code = String::new();
    while let Some(at) = source.find(['/', '"', '\'']) {
        let (before, rest) = source.split_at(at);
        code.extend([before, " "]);
        let pairs =
            [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'"), ("/", "")];
        let (open, close) = pairs
            .into_iter()
            .find(|(open, _)| rest.starts_with(open))
            .expect("one of these was found");
        source = &rest[open.len()..];
        // A quote with no partner, as in 1'000, hides no more than the rest of its line.
        let ends_with_line = open.len() == 1;
        let is_open =
            |rest: &str| !(rest.starts_with(close) || ends_with_line && rest.starts_with('\n'));
        while !source.is_empty() && is_open(source) {
            let escaped = source.starts_with('\\') && !open.starts_with('/');
            let next = source.char_indices().nth(1 + usize::from(escaped));
            source = &source[next.map_or(source.len(), |(at, _)| at)..];
        }
        source = source.strip_prefix(close).unwrap_or(source);
    }
    code + source
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn the_main_class_is_found_past_comments_and_strings() {
        let source = "package a.b; // public class No {\nclass Part { char c = '{'; String s = \"\\\"}\"; }\n\
                      /* class Nor */ public final class Bot { static class In {} public static void main(String[] a) {} }";
        let main = Some(JavaMain::InClass("a.b.Bot".into()));
        assert_eq!(java_names(source), JavaNames { public: Some("Bot".into()), main });
        assert_eq!(java_names("class A { \"é\\"), JavaNames::default());
    }

    #[test]
    fn a_main_outside_any_class_is_classless() {
        let names = java_names("public record Cell(int at) {}\npublic static void main() {}");
        assert_eq!(names, JavaNames { public: None, main: Some(JavaMain::Classless) });
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_line_without_a_block_comment_hides_the_main_after_it(line in "[a-cé'{}(/ 0-9]{0,30}") {
            let source = line + "\nint main() {}";
            prop_assert!(has_c_main(&source));
        }
    }
}
