//! Reads a formula, by recursive descent.
//!
//! Each level of the grammar is one method. From the loosest binding to the tightest, they are
//! `choice`, `comparison`, `sum`, `product`, `factor` (a sign, a cast or a power) and `atom`.
//! They take the spellings of Python and C too, so that a student can paste a line of code.

use std::fmt::Display;

use anyhow::{Error, Result};

use super::Heuristic;
use super::built_in::BuiltIn;
use super::formula::{Binary, Term, Unary, Variable};
use crate::support::error::{bail, ensure, error};
use crate::support::text::{printable, quote};

/// The chosen limits on a formula's length and nesting. Both keep recursion from overflowing the
/// stack.
const MOST_CHARACTERS: usize = 1000;
const MOST_NESTING: usize = 50;

/// They are tried in order, so `<=` must come before `<`.
const COMPARISONS: [(&str, Binary); 6] = [
    ("<=", Binary::AtMost),
    (">=", Binary::AtLeast),
    ("==", Binary::Equal),
    ("!=", Binary::Unequal),
    ("<", Binary::Less),
    (">", Binary::Greater),
];

#[derive(Clone, Copy)]
enum Function {
    OfOne(Unary),
    OfTwo(Binary),
    OfTwoOrMore(Binary),
    If,
}

const FUNCTIONS: [(&str, Function); 16] = [
    ("abs", Function::OfOne(Unary::Abs)),
    ("sqrt", Function::OfOne(Unary::Sqrt)),
    ("ceil", Function::OfOne(Unary::Ceil)),
    ("floor", Function::OfOne(Unary::Floor)),
    ("round", Function::OfOne(Unary::Round)),
    ("min", Function::OfTwoOrMore(Binary::Min)),
    ("max", Function::OfTwoOrMore(Binary::Max)),
    ("hypot", Function::OfTwoOrMore(Binary::Hypot)),
    ("if", Function::If),
    ("pow", Function::OfTwo(Binary::Power)),
    ("int", Function::OfOne(Unary::Truncate)),
    ("trunc", Function::OfOne(Unary::Truncate)),
    ("float", Function::OfOne(Unary::Keep)),
    ("fabs", Function::OfOne(Unary::Abs)),
    ("fmin", Function::OfTwo(Binary::Min)),
    ("fmax", Function::OfTwo(Binary::Max)),
];

/// A function may have one of these before its name.
const MODULES: [&str; 5] = ["math.", "Math.", "std::", "np.", "numpy."];

const CASTS: [(&str, Unary); 4] = [
    ("int", Unary::Truncate),
    ("long", Unary::Truncate),
    ("float", Unary::Keep),
    ("double", Unary::Keep),
];

/// The formula on one line, and its terms.
pub(super) fn parse(text: &str) -> Result<(String, Term)> {
    ensure!(
        text.len() <= MOST_CHARACTERS,
        Limit,
        "the formula is longer than the limit of {MOST_CHARACTERS} characters"
    );
    let text: String =
        text.trim().chars().map(|c| if c.is_whitespace() { ' ' } else { c }).collect();
    let mut parser = Parser { text: &text, at: 0, depth: 0 };
    parser.eat_word("return");
    let root = parser.choice()?;
    parser.eat(";");
    if !parser.rest().is_empty() {
        return Err(parser.expected("an operator (+ - * / // % ^ < <= > >= == !=) or the end"));
    }
    Ok((text, root))
}

struct Parser<'a> {
    text: &'a str,
    /// How many bytes of the text have been read.
    at: usize,
    /// How many calls of `nested` are under way.
    depth: usize,
}

impl<'a> Parser<'a> {
    /// C's `c ? a : b`, or Python's `a if c else b`.
    fn choice(&mut self) -> Result<Term> {
        let first = self.comparison()?;
        let (condition, then) = if self.eat("?") {
            let then = self.nested(Parser::choice)?;
            if !self.eat(":") {
                return Err(self.expected("`:`"));
            }
            (first, then)
        } else if self.eat_word("if") {
            let condition = self.comparison()?;
            if !self.eat_word("else") {
                return Err(self.expected("`else`"));
            }
            (condition, first)
        } else {
            return Ok(first);
        };
        Ok(Term::If(Box::new([condition, then, self.nested(Parser::choice)?])))
    }

    fn comparison(&mut self) -> Result<Term> {
        let left = self.sum()?;
        let Some(operator) = self.operator(&COMPARISONS) else { return Ok(left) };
        let right = self.sum()?;
        // Python and C read `a < b < c` differently, so neither reading is assumed.
        if COMPARISONS.iter().any(|(sign, _)| self.rest().starts_with(sign)) {
            return Err(self.error("comparisons do not chain; write (a < b) * (b < c)"));
        }
        Ok(Term::binary(operator, left, right))
    }

    fn sum(&mut self) -> Result<Term> {
        self.chain(&[("+", Binary::Add), ("-", Binary::Subtract)], Parser::product)
    }

    fn product(&mut self) -> Result<Term> {
        let operators = [
            ("*", Binary::Multiply),
            ("//", Binary::FloorDivide),
            ("/", Binary::Divide),
            ("%", Binary::Remainder),
        ];
        self.chain(&operators, |parser| parser.nested(Parser::factor))
    }

    /// Reads operands with any of `operators` between them, and groups them from the left.
    fn chain(
        &mut self,
        operators: &[(&str, Binary)],
        operand: fn(&mut Parser<'a>) -> Result<Term>,
    ) -> Result<Term> {
        let mut term = operand(self)?;
        while let Some(operator) = self.operator(operators) {
            term = Term::binary(operator, term, operand(self)?);
        }
        Ok(term)
    }

    fn operator(&mut self, operators: &[(&str, Binary)]) -> Option<Binary> {
        operators.iter().find(|(sign, _)| self.eat(sign)).map(|&(_, operator)| operator)
    }

    /// Reads one level deeper.
    fn nested(&mut self, read: fn(&mut Parser<'a>) -> Result<Term>) -> Result<Term> {
        self.depth += 1;
        if self.depth > MOST_NESTING {
            let place =
                self.error(format!("the formula nests deeper than the limit of {MOST_NESTING}"));
            bail!(Limit, "{place}");
        }
        let term = read(self);
        self.depth -= 1;
        term
    }

    fn factor(&mut self) -> Result<Term> {
        let prefix = if self.eat("-") { Some(Unary::Negate) } else { self.cast() };
        if let Some(operator) = prefix {
            return Ok(Term::Unary(operator, Box::new(self.nested(Parser::factor)?)));
        }
        let base = self.atom()?;
        if self.eat("^") || self.eat("**") {
            return Ok(Term::binary(Binary::Power, base, self.nested(Parser::factor)?));
        }
        Ok(base)
    }

    /// Reads a cast such as `(int)`, if one comes next.
    fn cast(&mut self) -> Option<Unary> {
        let start = self.at;
        for (name, operator) in CASTS {
            if self.eat("(") && self.eat_word(name) && self.eat(")") {
                return Some(operator);
            }
            self.at = start;
        }
        None
    }

    fn atom(&mut self) -> Result<Term> {
        if self.eat("(") {
            let term = self.choice()?;
            self.close()?;
            return Ok(term);
        }
        let number = self.peek_while(|c| c.is_ascii_digit() || c == '.');
        if !number.is_empty() {
            let value = number
                .parse()
                .map_err(|_| self.error(format!("{} is not a number", quote(number))))?;
            self.at += number.len();
            // C marks a `float` as in `3.0f`.
            self.eat_word("f");
            return Ok(Term::Number(value));
        }
        let has_module = MODULES.iter().any(|module| self.eat(module));
        match self.peek_word() {
            "" => Err(self.expected("a number, a name or `(`")),
            name if self.rest()[name.len()..].trim_start().starts_with('(') => self.call(name),
            _ if has_module => Err(self.expected("a function and `(`")),
            name => self.variable(name),
        }
    }

    fn variable(&mut self, name: &str) -> Result<Term> {
        let variable = Variable::find(name).map(Term::Variable);
        let Some(term) = variable.or_else(|| BuiltIn::find(name).map(Term::BuiltIn)) else {
            let variables: Vec<&str> =
                Variable::ALL.iter().map(|variable| variable.name()).collect();
            return Err(self.error(format!(
                "{} is unknown; use {}, or a formula over those and {}",
                quote(name),
                Heuristic::names().join(", "),
                variables.join(", ")
            )));
        };
        self.at += name.len();
        Ok(term)
    }

    fn call(&mut self, name: &str) -> Result<Term> {
        let found = FUNCTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let Some(&(_, function)) = found else {
            let known = FUNCTIONS.map(|(known, _)| known).join(", ");
            return Err(self.error(format!("{} is not a function; use {known}", quote(name))));
        };
        self.at += name.len();
        self.eat("(");
        let first = self.choice()?;
        let term = match function {
            Function::OfOne(operator) => Term::Unary(operator, Box::new(first)),
            Function::OfTwo(operator) => {
                Term::binary(operator, first, self.argument("a second value")?)
            }
            Function::OfTwoOrMore(operator) => {
                let mut term = Term::binary(operator, first, self.argument("a second value")?);
                while self.eat(",") {
                    term = Term::binary(operator, term, self.choice()?);
                }
                term
            }
            Function::If => {
                let then = self.argument("the value if the condition holds")?;
                let otherwise = self.argument("the value if it does not")?;
                Term::If(Box::new([first, then, otherwise]))
            }
        };
        self.close()?;
        Ok(term)
    }

    fn argument(&mut self, what: &str) -> Result<Term> {
        if self.eat(",") { self.choice() } else { Err(self.expected(&format!("`,` and {what}"))) }
    }

    fn close(&mut self) -> Result<()> {
        if self.eat(")") { Ok(()) } else { Err(self.expected("`)`")) }
    }

    /// What is left, after any blanks.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    /// The characters that come next and pass `belongs`. They are left unread.
    fn peek_while(&mut self, belongs: fn(char) -> bool) -> &'a str {
        self.rest().split(|c| !belongs(c)).next().unwrap_or("")
    }

    fn peek_word(&mut self) -> &'a str {
        self.peek_while(|c| c.is_ascii_alphanumeric() || c == '_')
    }

    /// Like `eat`, but not if `word` only begins a longer one.
    fn eat_word(&mut self, word: &str) -> bool {
        self.peek_word() == word && self.eat(word)
    }

    /// Reads `sign` if it comes next, and tells whether it did.
    fn eat(&mut self, sign: &str) -> bool {
        let found = self.rest().starts_with(sign);
        if found {
            self.at += sign.len();
        }
        found
    }

    fn expected(&mut self, what: &str) -> Error {
        match self.rest() {
            "" => self.error(format!("expected {what}, but the formula ends")),
            rest => self.error(format!("expected {what}, but found {}", quote(rest))),
        }
    }

    /// An error with a caret under the place. All before the place is ASCII, so bytes are columns.
    fn error(&self, cause: impl Display) -> Error {
        let column = self.at + 1;
        let text = printable(self.text);
        error!(Invalid, "column {column}: {cause}\n  {text}\n  {:>column$}", '^')
    }
}
