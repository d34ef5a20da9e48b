//! From PDDL to a task. Whatever is beyond STRIPS is refused by name, and never passed over.

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::{Cause, suggest};

use super::{
    Action, EQUALS, Literal, OBJECT, Task, Term, Types,
    support::{check_requirements, feature, unsupported},
    syntax::{Form, Parsed, with_forms},
};

/// The most types, objects, predicates or actions, and parameters of one action.
const MAX_NAMES: usize = 2000;
/// The most types in an `either`, and parents of one type.
const MAX_UNION: usize = 32;

impl Task {
    /// Reads a domain and one of its problems.
    pub fn read(domain: &TextFile, problem: &TextFile) -> Result<Task, FileError> {
        let types = vec![("object".into(), Types::new())];
        let predicates = vec![("=".into(), 2)];
        let mut task = Task { types, predicates, ..Task::default() };
        let name = with_forms(domain, |forms| task.read_domain(forms))?;
        with_forms(problem, |forms| task.read_problem(forms, &name))?;
        for object in 0..task.objects.len() {
            task.objects[object].1 = task.with_ancestors(&task.objects[object].1);
        }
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
                // A function is refused where it is used.
                (":functions", _) => {}
                (":action", [name, parts @ ..]) => self.declare_action(name, parts)?,
                (other, _) => return unsupported(section, other),
            }
        }
        Ok(name.into())
    }

    fn read_problem(&mut self, forms: &[Form], domain: &str) -> Parsed<()> {
        let mut goal = None;
        let (_, sections) = definition(forms, "problem")?;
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
            for form in type_names(word)? {
                let name = form.word()?;
                if name != "-" && !self.types.iter().any(|(known, _)| known == name) {
                    declare(&mut self.types, form, name, Types::new())?;
                }
            }
        }
        for (word, mut parents) in self.typed(words)? {
            let name = word.word()?;
            let kind = find(&self.types, word, name, "type")?;
            parents.retain(|parent| *parent != OBJECT && !self.types[kind].1.contains(parent));
            if !parents.is_empty() && self.with_ancestors(&parents).contains(&kind) {
                return word.refuse(format!("the type `{name}` descends from itself"));
            }
            self.types[kind].1.extend(parents);
            if self.types[kind].1.len() > MAX_UNION {
                return word.refuse(format!("the type `{name}` has over {MAX_UNION} parents"));
            }
        }
        Ok(())
    }

    fn declare_objects(&mut self, words: &[Form]) -> Parsed<()> {
        for (word, types) in self.typed(words)? {
            // Problems often list their domain's constants again.
            if !self.objects.contains(&(word.word()?.into(), types.clone())) {
                declare(&mut self.objects, word, word.word()?, types)?;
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

    /// A list such as `a b - block c`, as each name with its types.
    fn typed<'a>(&self, words: &'a [Form]) -> Parsed<Vec<(&'a Form, Types)>> {
        let mut named = Vec::new();
        // How many of the names have had their type.
        let mut settled = 0;
        let mut words = words.iter();
        while let Some(word) = words.next() {
            if word.word()? != "-" {
                if named.len() == MAX_NAMES {
                    return word.refuse(format!("this list has more than {MAX_NAMES} names"));
                }
                named.push((word, Types::from([OBJECT])));
                continue;
            }
            let Some(kind) = words.next() else { return word.refuse("no type follows this `-`") };
            let find_type = |name: &Form| find(&self.types, name, name.word()?, "type");
            let types: Types = type_names(kind)?.iter().map(find_type).collect::<Parsed<_>>()?;
            named[settled..].iter_mut().for_each(|entry| entry.1 = types.clone());
            settled = named.len();
        }
        Ok(named)
    }

    /// The literals of an effect or an initial fact, which cannot change what is equal.
    fn changes(&self, form: &Form, parameters: &[(String, Types)]) -> Parsed<Vec<Literal>> {
        let literals = self.literals(form, parameters)?;
        if literals.iter().any(|literal| literal.predicate == EQUALS) {
            form.refuse("`=` belongs only in a precondition or a goal")
        } else {
            Ok(literals)
        }
    }

    /// The literals of a conjunction.
    fn literals(&self, form: &Form, parameters: &[(String, Types)]) -> Parsed<Vec<Literal>> {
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

    fn atom(&self, form: &Form, parameters: &[(String, Types)]) -> Parsed<Literal> {
        let (name, arguments) = form.call()?;
        let predicate = match find(&self.predicates, form, name, "predicate") {
            Err(_) if feature(name).is_some() => return unsupported(form, name),
            Ok(EQUALS) if arguments.iter().any(|argument| argument.word().is_err()) => {
                return unsupported(form, name);
            }
            found => found?,
        };
        let arity = self.predicates[predicate].1;
        let given = arguments.len();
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
    let expected = format!("only PDDL is read: the file should be one (define ({kind} NAME) ...)");
    match forms {
        [] => Err((1, expected)),
        [first, ..] if first.list().is_err() => first.refuse(expected),
        [form] => match form.call()? {
            ("define", [head, sections @ ..]) => match head.call()? {
                (found, [name]) if found == kind => Ok((name.word()?, sections)),
                _ => head.refuse(format!("{expected}; the domain comes first, then the problem")),
            },
            _ => form.refuse(expected),
        },
        [_, second, ..] => second
            .refuse(format!("{expected}, and this is after its end: is there a `)` too many?")),
    }
}

/// The names in a type: one, or those of `(either a b)`.
fn type_names(form: &Form) -> Parsed<&[Form]> {
    if form.word().is_ok() {
        return Ok(std::slice::from_ref(form));
    }
    match form.call()? {
        ("either", names) if (1..=MAX_UNION).contains(&names.len()) => Ok(names),
        ("either", _) => form.refuse(format!("`either` takes 1 to {MAX_UNION} types")),
        _ => form.refuse("a type is a name, or (either NAME NAME ...)"),
    }
}

fn declare<T>(names: &mut Vec<(String, T)>, form: &Form, name: &str, value: T) -> Parsed<()> {
    if names.len() == MAX_NAMES {
        return form.refuse(format!("there are more than {MAX_NAMES} names of this kind"));
    }
    if names.iter().any(|(known, _)| known == name) {
        return form.refuse(format!("`{name}` is declared twice"));
    }
    names.push((name.into(), value));
    Ok(())
}

fn find<T>(names: &[(String, T)], form: &Form, name: &str, kind: &str) -> Parsed<usize> {
    let names = names.iter().map(|(name, _)| &**name);
    index_of(names, name, kind).or_else(|cause| form.refuse(cause))
}

/// A name's place in a list, or a message with the likeliest meant.
pub(super) fn index_of<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    name: &str,
    kind: &str,
) -> Result<usize, Cause> {
    names
        .clone()
        .position(|known| known == name)
        .ok_or_else(|| {
            let known: Vec<&str> = names.filter(|&known| known != "=").take(30).collect();
            format!("there is no {kind} `{name}`; {}", suggest(name, &known))
        })
        .map_err(Cause::from)
}
