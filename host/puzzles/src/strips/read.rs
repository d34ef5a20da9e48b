//! From PDDL to a task. Whatever is beyond STRIPS is refused by name, and never passed over.

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::suggest;

use super::{
    Action, EQUALS, Literal, OBJECT, Task, Term,
    syntax::{Form, Parsed, with_forms},
};

const REQUIREMENTS: [&str; 4] = [":strips", ":typing", ":equality", ":negative-preconditions"];
/// The most types, objects, predicates or actions, and parameters of one action.
const MAX_NAMES: usize = 2000;

type Names = Vec<(String, usize)>;

impl Task {
    /// Reads a domain and one of its problems.
    pub fn read(domain: &TextFile, problem: &TextFile) -> Result<Task, FileError> {
        let (types, predicates) = (vec![("object".into(), OBJECT)], vec![("=".into(), 2)]);
        let mut task = Task { types, predicates, ..Task::default() };
        let name = with_forms(domain, |forms| task.read_domain(forms))?;
        with_forms(problem, |forms| task.read_problem(forms, &name))?;
        Ok(task)
    }

    fn read_domain(&mut self, forms: &[Form]) -> Parsed<String> {
        let (name, sections) = definition(forms, "domain")?;
        for section in sections {
            match section.call()? {
                (":requirements", words) => check_requirements(words)?,
                (":types", words) => self.declare_types(words)?,
                (":constants", words) => self.declare_objects(words)?,
                (":predicates", predicates) => {
                    for predicate in predicates {
                        let (name, parameters) = predicate.call()?;
                        let arity = self.typed(parameters)?.len();
                        declare(&mut self.predicates, predicate, name, arity)?;
                    }
                }
                (":action", [name, parts @ ..]) => self.declare_action(name, parts)?,
                (other, _) => return unsupported(section, other),
            }
        }
        Ok(name.into())
    }

    fn read_problem(&mut self, forms: &[Form], domain: &str) -> Parsed<()> {
        let (mut goal, (_, sections)) = (None, definition(forms, "problem")?);
        for section in sections {
            match section.call()? {
                (":domain", [name]) if name.word()? == domain => {}
                (":domain", _) => return section.refuse(format!("the domain given is `{domain}`")),
                (":requirements", words) => check_requirements(words)?,
                (":objects", words) => self.declare_objects(words)?,
                (":init", facts) => {
                    for fact in facts {
                        let literals = self.changes(fact, &[])?.into_iter();
                        self.init.extend(literals.filter(|l| l.positive).map(|l| l.bind(&[])));
                    }
                }
                (":goal", [condition]) if goal.is_none() => {
                    goal = Some(self.literals(condition, &[])?)
                }
                (":goal", _) => return section.refuse("give one goal; join its parts with `and`"),
                (other, _) => return unsupported(section, other),
            }
        }
        self.goal = goal.map_or_else(|| forms[0].refuse("the problem has no :goal"), Ok)?;
        Ok(())
    }

    fn declare_types(&mut self, words: &[Form]) -> Parsed<()> {
        for word in words {
            let name = type_name(word)?;
            if name != "-" && find(&self.types, word, name, "type").is_err() {
                declare(&mut self.types, word, name, OBJECT)?;
            }
        }
        for (word, parent) in self.typed(words)? {
            let kind = find(&self.types, word, word.word()?, "type")?;
            if parent != OBJECT && self.is_a(parent, kind) {
                return word.refuse(format!("the type `{}` descends from itself", word.word()?));
            }
            if parent != OBJECT {
                if ![OBJECT, parent].contains(&self.types[kind].1) {
                    return word.refuse("a type with two parents is not supported");
                }
                self.types[kind].1 = parent;
            }
        }
        Ok(())
    }

    fn declare_objects(&mut self, words: &[Form]) -> Parsed<()> {
        for (word, kind) in self.typed(words)? {
            // Problems often list their domain's constants again.
            if !self.objects.contains(&(word.word()?.into(), kind)) {
                declare(&mut self.objects, word, word.word()?, kind)?;
            }
        }
        Ok(())
    }

    fn declare_action(&mut self, name: &Form, parts: &[Form]) -> Parsed<()> {
        let mut action = Action { name: name.word()?.into(), ..Action::default() };
        if self.actions.len() == MAX_NAMES {
            return name.refuse(format!("there are more than {MAX_NAMES} actions"));
        }
        if self.actions.iter().any(|other| other.name == action.name) {
            return name.refuse(format!("`{}` is declared twice", action.name));
        }
        for part in parts.chunks(2) {
            match (part[0].word()?, part.get(1)) {
                (":parameters", Some(list)) => {
                    for (word, kind) in self.typed(list.list()?)? {
                        declare(&mut action.parameters, word, word.word()?, kind)?;
                    }
                }
                (":precondition", Some(condition)) => {
                    action.preconditions.extend(self.literals(condition, &action.parameters)?);
                }
                (":effect", Some(effect)) => {
                    action.effects.extend(self.changes(effect, &action.parameters)?);
                }
                (key, None) => return part[0].refuse(format!("nothing follows `{key}`")),
                (key, _) => {
                    let advice = suggest(key, &[":parameters", ":precondition", ":effect"]);
                    return part[0].refuse(format!("`{key}` is not supported; {advice}"));
                }
            }
        }
        self.actions.push(action);
        Ok(())
    }

    /// A list such as `a b - block c`, as each name with its type.
    fn typed<'a>(&self, words: &'a [Form]) -> Parsed<Vec<(&'a Form, usize)>> {
        let (mut named, mut settled, mut words) = (Vec::new(), 0, words.iter());
        while let Some(word) = words.next() {
            if word.word()? != "-" {
                named.push((word, OBJECT));
                continue;
            }
            let Some(kind) = words.next() else { return word.refuse("no type follows this `-`") };
            let kind = find(&self.types, kind, type_name(kind)?, "type")?;
            named[settled..].iter_mut().for_each(|entry| entry.1 = kind);
            settled = named.len();
        }
        Ok(named)
    }

    /// The literals of an effect or an initial fact, which cannot change what is equal.
    fn changes(&self, form: &Form, parameters: &[(String, usize)]) -> Parsed<Vec<Literal>> {
        let literals = self.literals(form, parameters)?;
        match literals.iter().any(|literal| literal.predicate == EQUALS) {
            true => form.refuse("`=` belongs only in a precondition or a goal"),
            false => Ok(literals),
        }
    }

    /// The literals of a conjunction.
    fn literals(&self, form: &Form, parameters: &[(String, usize)]) -> Parsed<Vec<Literal>> {
        if form.list()?.is_empty() {
            return Ok(Vec::new());
        }
        match form.call()? {
            ("and", parts) => {
                let parts = parts.iter().map(|part| self.literals(part, parameters));
                Ok(parts.collect::<Parsed<Vec<_>>>()?.concat())
            }
            ("not", [atom]) => {
                Ok(vec![Literal { positive: false, ..self.atom(atom, parameters)? }])
            }
            ("not", _) => form.refuse("`not` takes one atom"),
            _ => Ok(vec![self.atom(form, parameters)?]),
        }
    }

    fn atom(&self, form: &Form, parameters: &[(String, usize)]) -> Parsed<Literal> {
        let (name, arguments) = form.call()?;
        let predicate = match find(&self.predicates, form, name, "predicate") {
            Err(_) if feature(name).is_some() => return unsupported(form, name),
            Ok(EQUALS) if arguments.iter().any(|argument| argument.word().is_err()) => {
                return unsupported(form, name);
            }
            found => found?,
        };
        let (arity, given) = (self.predicates[predicate].1, arguments.len());
        if given != arity {
            return form.refuse(format!("`{name}` takes {arity} arguments, and has {given} here"));
        }
        let term = |argument: &Form| match argument.word()? {
            word if word.starts_with('?') => {
                find(parameters, argument, word, "parameter").map(Term::Parameter)
            }
            word => find(&self.objects, argument, word, "object").map(Term::Object),
        };
        let terms = arguments.iter().map(term).collect::<Parsed<_>>()?;
        Ok(Literal { positive: true, predicate, terms })
    }
}

/// The name and the sections of `(define (KIND NAME) ...)`.
fn definition<'a>(forms: &'a [Form], kind: &str) -> Parsed<(&'a str, &'a [Form])> {
    let expected = format!("the file should be one (define ({kind} NAME) ...)");
    match forms {
        [] => Err((1, expected)),
        [form] => match form.call()? {
            ("define", [head, sections @ ..]) => match head.call()? {
                (found, [name]) if found == kind => Ok((name.word()?, sections)),
                _ => head.refuse(format!("{expected}; the domain comes first, then the problem")),
            },
            _ => form.refuse(expected),
        },
        [first, second, ..] => {
            first.list()?;
            second
                .refuse(format!("{expected}, and this is after its end: is there a `)` too many?"))
        }
    }
}

fn check_requirements(words: &[Form]) -> Parsed<()> {
    words.iter().try_for_each(|word| match word.word()? {
        name if REQUIREMENTS.contains(&name) => Ok(()),
        name => word.refuse(format!(
            "the requirement {name} is not supported; those that are: {}",
            REQUIREMENTS.join(" ")
        )),
    })
}

fn type_name(form: &Form) -> Parsed<&str> {
    form.call().map_or_else(|_| form.word(), |(head, _)| unsupported(form, head))
}

/// The part of PDDL to which a keyword belongs.
fn feature(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "or" | "imply" | "and" | "not" => ":disjunctive-preconditions",
        "exists" => ":existential-preconditions",
        "forall" => ":universal-preconditions, :conditional-effects",
        "when" => ":conditional-effects",
        "either" => "union types",
        "=" | "<" | ">" | "<=" | ">=" | "increase" | "decrease" | "assign" | "scale-up"
        | "scale-down" | ":functions" | ":metric" => ":numeric-fluents, :action-costs",
        ":durative-action" => ":durative-actions",
        ":derived" => ":derived-predicates",
        "preference" => ":preferences",
        _ => return None,
    })
}

fn unsupported<T>(form: &Form, keyword: &str) -> Parsed<T> {
    let feature = feature(keyword).map(|feature| format!(" ({feature})")).unwrap_or_default();
    form.refuse(format!("`{keyword}`{feature} is not supported here: this planner reads STRIPS"))
}

fn declare(names: &mut Names, form: &Form, name: &str, value: usize) -> Parsed<()> {
    if names.len() == MAX_NAMES {
        return form.refuse(format!("there are more than {MAX_NAMES} names of this kind"));
    }
    if names.iter().any(|(known, _)| known == name) {
        return form.refuse(format!("`{name}` is declared twice"));
    }
    names.push((name.into(), value));
    Ok(())
}

fn find(names: &[(String, usize)], form: &Form, name: &str, kind: &str) -> Parsed<usize> {
    let names = names.iter().map(|(name, _)| &**name);
    index_of(names, name, kind).or_else(|cause| form.refuse(cause))
}

/// A name's place in a list, or a message with the likeliest meant.
pub(super) fn index_of<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    name: &str,
    kind: &str,
) -> Result<usize, String> {
    names.clone().position(|known| known == name).ok_or_else(|| {
        let known: Vec<&str> = names.filter(|&known| known != "=").take(30).collect();
        format!("there is no {kind} `{name}`; {}", suggest(name, &known))
    })
}
