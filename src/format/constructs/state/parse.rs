//! Recognises and parses the items of a line that stand for nothing in the input.

use super::names::{Alias, Declaration};
use super::sorts::Sort;
use super::{Action, Update};
use crate::format::ast::Role;
use crate::format::expr::{Operand, Place};
use crate::format::prelude::*;
use crate::format::syntax::Result;
use crate::format::syntax::cursor::{is_name_part, leading_name};
use crate::format::syntax::terms::{Term, arithmetic};
use crate::text::closest;

const ADDING: [&str; 5] = ["add", "insert", "push", "put", "append"];
const REMOVING: [&str; 5] = ["remove", "erase", "delete", "pop", "discard"];

impl Parser<'_> {
    /// Parses a piece of a line that has no colon, if it is a declaration, an update or a `require`.
    ///
    /// No keyword is reserved. If a range follows later on the line, `shares_range`, then plain words are
    /// the names of values unless they speak of something that is declared.
    pub fn unwritten_item(&mut self, shares_range: bool) -> Result<Option<Construct>> {
        let (text, word) = (self.rest(), leading_name(self.rest()));
        let after = text[word.len()..].trim_start();
        let last = &text[text.trim_end_matches(is_name_part).len()..];
        let ends_in_collection = self.find(last).is_some_and(|var| self.vars[var.0].is_collection());
        let is_statement = !after.is_empty() && (!shares_range || ends_in_collection);
        let has_assignment = is_assignment(after[leading_name(after).len()..].trim_start());
        let update = match word {
            "" => return Ok(None),
            _ if is_assignment(after) && (self.find(word).is_some() || after.starts_with(['+', '-'])) => {
                self.assignment()?
            }
            "require" if self.is_requirement(after, shares_range) && self.eat(word) => {
                return self.requirement().map(Some);
            }
            "set" | "multiset" | "var" | "let" if has_assignment || (!shares_range && !after.is_empty()) => {
                self.declaration(word)?
            }
            "add" | "remove" if is_statement => self.change_of_members(word)?,
            _ => return self.refuse_slip(word, after, is_statement, has_assignment).map(|()| None),
        };
        Ok(Some(Construct::Update(update)))
    }

    fn is_requirement(&self, after: &str, shares_range: bool) -> bool {
        let could_be_names = after.chars().all(|c| is_name_part(c) || " \t<>=!".contains(c))
            && !after.contains("==")
            && after.split(|c| !is_name_part(c)).all(|word| leading_name(word) == word);
        let is_condition = after.contains(['<', '>', '!']) || after.contains(" in ");
        let speaks_of_values = is_condition && self.find(leading_name(after)).is_some();
        !after.is_empty()
            && !after.starts_with(['[', '<', '>', '!'])
            && (!shares_range || !could_be_names || speaks_of_values)
    }

    fn refuse_slip(&self, word: &str, after: &str, is_statement: bool, has_assignment: bool) -> Result<()> {
        let is_like = |keyword| word.len() > 2 && closest(word, [keyword]).is_some();
        let last = after.split_whitespace().last().unwrap_or_default();
        let names_collection =
            is_statement && self.find(last).is_some_and(|var| self.vars[var.0].is_collection());
        let is_lone_name = is_statement && leading_name(after) == after;
        let method = after.strip_prefix('.').map(leading_name).unwrap_or_default();
        let hint = if after.starts_with("++") || after.starts_with("--") {
            format!("write `{word} {}= 1`", &after[..1])
        } else if ADDING.contains(&method) {
            format!("write `add x to {word}`")
        } else if REMOVING.contains(&method) {
            format!("write `remove x from {word}`")
        } else if names_collection && (REMOVING.contains(&word) || is_like("remove")) && !self.is_value(word)
        {
            format!("write `remove x from {last}`")
        } else if names_collection && (ADDING.contains(&word) || is_like("add")) && !self.is_value(word) {
            format!("write `add x to {last}`")
        } else if names_collection && leading_name(after) == "in" {
            format!("write `{word}: in {last}` for a member, or `require {word} in {last}` for a condition")
        } else if is_lone_name && ["stack", "queue", "deque"].contains(&word) {
            format!("for its size, write `var {after} = 0`; for its members, `multiset {after}`")
        } else if (is_lone_name || has_assignment) && (is_like("multiset") || word == "bag") {
            "did you mean `multiset`?".into()
        } else if (is_lone_name || has_assignment) && is_like("set") {
            "did you mean `set`?".into()
        } else if has_assignment && !leading_name(after).is_empty() {
            "write `var k = 0` for a running value, or `let area = w * h` to name an expression".into()
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(self.here()..self.cursor.end, "this is neither a value nor an update").hint(hint))
    }

    fn is_value(&self, word: &str) -> bool {
        self.find(word).is_some()
    }

    fn declaration(&mut self, word: &str) -> Result<Update> {
        self.eat(word);
        let (start, name) = (self.here(), self.name()?);
        let span = self.since(start);
        let (role, has_value) = (role_of(word), self.eat("="));
        if !has_value && (matches!(role, Role::Running | Role::Named) || !self.rest().is_empty()) {
            let example = if word.ends_with("set") {
                format!("`{word} {name}` or `{word} {name} = a`")
            } else {
                format!("`{word} {name} = 0`")
            };
            return Err(self.expected("`=`").hint(format!("write {example}")));
        }
        let action = |var, action| Update { var, action, is_declaration: true, inputs: Vec::new() };
        if matches!(role, Role::Set | Role::Multiset) {
            let array = has_value.then(|| self.array_to_add(span.start)).transpose()?;
            let var = self.declare_state(name, span, role)?;
            return Ok(action(var, array.map_or(Action::None, Action::AddAll)));
        }
        let at = self.here();
        let (term, uses) = self.noting(Self::expression)?;
        let at = self.since(at);
        if role == Role::Named && uses.iter().all(|used| self.is_fixed(*used)) {
            let var = self.declare(name, Declared::new(Type::Condition, 0))?;
            (self.vars[var.0].role, self.vars[var.0].is_constant) = (role, true);
            self.state.aliases.insert(var, Alias { term, uses, operators: self.operators });
            return Ok(action(var, Action::None));
        }
        self.learn_from(span.start, std::slice::from_ref(&term), &at)?;
        let var = self.declare_state(name, span, role)?;
        self.declared[var.0].floor = uses;
        Ok(action(var, Action::Assign(self.member_of(var, vec![term], &at)?.remove(0))))
    }

    /// Whether no update can change a variable.
    fn is_fixed(&self, var: VarId) -> bool {
        matches!(self.vars[var.0].role, Role::Input | Role::Named)
    }

    fn declare_state(&mut self, name: &str, span: Span, role: Role) -> Result<VarId> {
        let sorts = self.state.learnt.0.get(&span.start).cloned();
        let declared = match (role, sorts.as_deref()) {
            (Role::Running | Role::Named, Some([sort])) => Declared::new(sort.ty, sort.is_sequence.into()),
            _ => Declared::new(Type::Unknown, 0),
        };
        let var = self.declare(name, declared)?;
        // It is no quantity of the input, which could be made to grow.
        let own = &mut self.vars[var.0];
        (own.role, own.is_constant, own.mentioned) = (role, true, true);
        self.state.declarations.insert(var, Declaration { span, sorts });
        Ok(var)
    }

    /// Notes that the variable declared at `place` is given these terms.
    fn learn_from(&mut self, place: usize, terms: &[Term], span: &Span) -> Result<()> {
        let known = self.state.learnt.0.get(&place).cloned();
        let mut is_certain = true;
        let mut sorts = Vec::new();
        for (at, term) in terms.iter().enumerate() {
            sorts.push(match (term, known.as_ref().and_then(|known| known.get(at))) {
                (Term::Many(_, _, 2..), _) => {
                    return Err(Diagnostic::new(span.clone(), "a table cannot be kept"));
                }
                (Term::Quoted(word), Some(known)) if known.ty == Type::Word => {
                    Sort { symbols: Interval::point(self.word_value(word)).into(), ..known.clone() }
                }
                (Term::Quoted(text), Some(known)) => {
                    Sort { symbols: Sort::text(text).symbols, ..known.clone() }
                }
                (Term::Quoted(text), None) => {
                    is_certain = false;
                    Sort::text(text)
                }
                (term, _) => match self.sort_of(term) {
                    Some(sort) => sort,
                    None => return Ok(()),
                },
            });
        }
        if !is_certain {
            self.state.fallbacks.0.insert(place, sorts);
            return Ok(());
        }
        self.learn(place, sorts, span)
    }

    fn array_to_add(&mut self, place: usize) -> Result<VarId> {
        let start = self.here();
        let Term::Many(Place { var, row: None }, ..) = self.quantity().map_err(|error| match error.hint {
            None => error.hint("an empty collection is written with no `=`"),
            Some(_) => error,
        })?
        else {
            return Err(Diagnostic::new(self.since(start), "a collection is filled from an array")
                .hint("declare it empty, and write `add x to s`; for a range, under `repeat x in 1..n:`"));
        };
        self.sorts_in(var).map_or(Ok(()), |sorts| self.learn(place, sorts, &self.since(start)))?;
        Ok(var)
    }

    fn assignment(&mut self) -> Result<Update> {
        let (start, name) = (self.here(), self.name()?);
        let var = self.find(name).filter(|var| self.vars[var.0].role == Role::Running).ok_or_else(|| {
            let hint = match self.find(name).map(|var| self.vars[var.0].role) {
                Some(Role::Set | Role::Multiset) => {
                    format!("write `add x to {name}` or `remove x from {name}`")
                }
                Some(Role::Input) => {
                    format!("for a condition, write `require {name} == ...`; to keep count, `var {name} = 0`")
                }
                _ => format!("declare it before the block, with `var {name} = 0`"),
            };
            Diagnostic::new(self.since(start), format!("`{name}` is not a `var`, so it cannot change"))
                .hint(hint)
        })?;
        let op =
            [("+", Op::Add), ("-", Op::Sub), ("*", Op::Mul)].into_iter().find(|(sign, _)| self.eat(sign));
        self.expect("=")?;
        let (mut term, uses) = self.noting(Self::expression)?;
        let span = self.since(start);
        self.declared[var.0].floor.extend(uses);
        let own = Term::Value(Expr::Running(var), self.declared[var.0].ty);
        term = match op.map(|(_, op)| op) {
            Some(Op::Mul) => arithmetic(Op::Mul, own, term, &span)?,
            Some(Op::Sub) => arithmetic(Op::Sub, Term::Value(Expr::Const(0), Type::INTEGER), term, &span)?,
            Some(_) => {
                term.number(&span).map(|(expr, decimals)| Term::Value(expr, Type::Number { decimals }))?
            }
            None => term,
        };
        self.learn_from(self.state.declarations[&var].span.start, std::slice::from_ref(&term), &span)?;
        let action = match (self.member_of(var, vec![term], &span)?.remove(0), op) {
            (Operand::Value(amount), Some((_, Op::Add | Op::Sub))) => Action::Increase(amount),
            (value, _) => Action::Assign(value),
        };
        if op.is_some() {
            self.mention(var);
        }
        Ok(Update { var, action, is_declaration: false, inputs: Vec::new() })
    }

    fn change_of_members(&mut self, word: &str) -> Result<Update> {
        let (start, joint) = (self.here(), if word == "add" { "to" } else { "from" });
        self.eat(word);
        let usage = format!("write `{word} x {joint} s`, or `{word} u v {joint} s` for a pair");
        // A member limits no value, so the forecast for its parts can be saved.
        let operands: Vec<bool> = self.vars.iter().map(|var| var.is_operand).collect();
        let (terms, uses) = self.noting(|parser| {
            let mut terms = Vec::new();
            parser.operators = 0;
            loop {
                let next = leading_name(parser.rest());
                let is_last_but_one = parser.rest().split_whitespace().count() == 2;
                if next == joint && is_last_but_one && !terms.is_empty() && parser.eat(joint) {
                    return Ok(terms);
                }
                let is_other_joint =
                    ["in", "into", "to", "from", "of"].contains(&next) && !parser.is_value(next);
                if parser.rest().is_empty() || is_other_joint {
                    return Err(parser.expected(&format!("a value, then `{joint}`")).hint(&usage));
                }
                terms.extend(parser.quantities()?);
            }
        })?;
        self.vars.iter_mut().zip(operands).for_each(|(var, was)| var.is_operand = was);
        let (at, var) = (self.here(), self.source()?);
        if !self.vars[var.0].is_collection() {
            return Err(Diagnostic::new(self.since(at), "an array cannot change")
                .hint(format!("copy it first, with `set s = {}`", self.vars[var.0].name)));
        }
        let (span, place) = (self.since(start), self.state.declarations[&var].span.start);
        let action = match &terms[..] {
            &[Term::Many(Place { var: array, row: None }, _, dimensions)]
                if word == "add"
                    && self.vars[array.0].role == Role::Input
                    && (dimensions > 1 || !self.vars[array.0].is_text) =>
            {
                self.sorts_in(array).map_or(Ok(()), |sorts| self.learn(place, sorts, &span))?;
                Action::AddAll(array)
            }
            _ if terms.iter().any(|term| matches!(term, Term::Many(_, ty, _) if *ty != Type::Character)) => {
                return Err(Diagnostic::new(span, "an array cannot be a member").hint(usage));
            }
            _ if word == "add" => {
                self.learn_from(place, &terms, &span)?;
                Action::Add(self.member_of(var, terms, &span)?)
            }
            _ => Action::Remove(self.member_of(var, terms, &span)?),
        };
        let inputs = uses.into_iter().filter(|used| self.vars[used.0].role == Role::Input);
        let inputs = inputs.map(|used| (used, self.state.kinds.get(&used).cloned())).collect();
        Ok(Update { var, action, is_declaration: false, inputs })
    }

    /// One quantity, or several in brackets as in `(u, v)`.
    pub fn quantities(&mut self) -> Result<Vec<Term>> {
        let inside = self.here() + 1..self.cursor.end;
        let find = |wanted| syntax::lines::find(self.source, &inside, wanted);
        if !(self.rest().starts_with('(') && find(',').zip(find(')')).is_some_and(|(comma, end)| comma < end))
        {
            return Ok(vec![self.shifted()?]);
        }
        let mut terms = Vec::new();
        while self.eat(if terms.is_empty() { "(" } else { "," }) {
            terms.push(self.nested(Self::shifted)?);
        }
        self.expect(")").map(|()| terms)
    }
}

fn is_assignment(text: &str) -> bool {
    let text = text.strip_prefix(['+', '-', '*', '−']).unwrap_or(text);
    text.starts_with('=') && !text.starts_with("==")
}

fn role_of(keyword: &str) -> Role {
    match keyword {
        "set" => Role::Set,
        "multiset" => Role::Multiset,
        "var" => Role::Running,
        _ => Role::Named,
    }
}
