//! Reads a formula, by recursive descent.

use std::fmt::Display;

use anyhow::{Error, Result, anyhow, ensure};

use super::formula::{Binary, Term, Unary};
use super::measure::Measure;
use crate::text::quote;

/// Both limits also bound the depth of recursion.
const LONGEST: usize = 1000;
const DEEPEST: usize = 50;

/// The formula on one line, and its terms.
pub(super) fn parse(text: &str) -> Result<(String, Term)> {
    ensure!(text.len() <= LONGEST, "the formula is longer than the limit of {LONGEST} characters");
    let text: String =
        text.trim().chars().map(|c| if c.is_whitespace() { ' ' } else { c }).collect();
    let mut parser = Parser { text: &text, at: 0, depth: 0 };
    let root = parser.sum()?;
    if !parser.rest().is_empty() {
        return Err(parser.expected("an operator (+ - * / ^) or the end"));
    }
    Ok((text, root))
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Result<Term> {
        self.chain([("+", Binary::Add), ("-", Binary::Subtract)], Parser::product)
    }

    fn product(&mut self) -> Result<Term> {
        self.chain([("*", Binary::Multiply), ("/", Binary::Divide)], Parser::factor)
    }

    fn chain(
        &mut self,
        operators: [(&str, Binary); 2],
        operand: fn(&mut Parser<'a>) -> Result<Term>,
    ) -> Result<Term> {
        let mut term = operand(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|(sign, _)| self.eat(sign)) {
            term = Term::binary(operator, term, operand(self)?);
        }
        Ok(term)
    }

    fn factor(&mut self) -> Result<Term> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.error(format!("the formula nests deeper than the limit of {DEEPEST}")));
        }
        let mut term = if self.eat("-") {
            Term::Unary(Unary::Negate, Box::new(self.factor()?))
        } else {
            self.atom()?
        };
        if self.eat("^") || self.eat("**") {
            term = Term::binary(Binary::Power, term, self.factor()?);
        }
        self.depth -= 1;
        Ok(term)
    }

    fn atom(&mut self) -> Result<Term> {
        if self.eat("(") {
            let term = self.sum()?;
            return self.close().map(|()| term);
        }
        let number = self.run(|c| c.is_ascii_digit() || c == '.');
        if !number.is_empty() {
            let value = number
                .parse()
                .map_err(|_| self.error(format!("{} is not a number", quote(number))))?;
            self.at += number.len();
            return Ok(Term::Number(value));
        }
        match self.run(|c| c.is_ascii_alphanumeric() || c == '_') {
            "" => Err(self.expected("a number, a name or `(`")),
            name if self.rest()[name.len()..].trim_start().starts_with('(') => self.call(name),
            name => self.variable(name),
        }
    }

    fn variable(&mut self, name: &str) -> Result<Term> {
        let term = match name.to_ascii_lowercase().as_str() {
            "dr" => Term::Dr,
            "dc" => Term::Dc,
            "speed" => Term::Speed,
            "hr" => Term::Hr,
            "hc" => Term::Hc,
            _ => Term::Measure(Measure::find(name).ok_or_else(|| {
                let known: Vec<&str> = Measure::ALL.iter().map(|measure| measure.name()).collect();
                let (name, known) = (quote(name), known.join(", "));
                self.error(format!("{name} is unknown; use {known}, or a formula over those and dr, dc, speed, hr, hc"))
            })?),
        };
        self.at += name.len();
        Ok(term)
    }

    fn call(&mut self, name: &str) -> Result<Term> {
        let function = match name.to_ascii_lowercase().as_str() {
            "abs" => Ok(Unary::Abs),
            "sqrt" => Ok(Unary::Sqrt),
            "ceil" => Ok(Unary::Ceil),
            "floor" => Ok(Unary::Floor),
            "min" => Err(Binary::Min),
            "max" => Err(Binary::Max),
            _ => {
                let known = "abs, min, max, sqrt, ceil or floor";
                return Err(self.error(format!("{} is not a function; use {known}", quote(name))));
            }
        };
        self.at += name.len();
        self.eat("(");
        let mut term = self.sum()?;
        match function {
            Ok(operator) => term = Term::Unary(operator, Box::new(term)),
            Err(_) if !self.rest().starts_with(',') => {
                return Err(self.expected("`,` and a second value"));
            }
            Err(operator) => {
                while self.eat(",") {
                    term = Term::binary(operator, term, self.sum()?);
                }
            }
        }
        self.close().map(|()| term)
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

    fn run(&mut self, belongs: fn(char) -> bool) -> &'a str {
        self.rest().split(|c| !belongs(c)).next().unwrap_or("")
    }

    fn eat(&mut self, sign: &str) -> bool {
        let found = self.rest().starts_with(sign);
        self.at += if found { sign.len() } else { 0 };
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
        let (column, text) = (self.at + 1, crate::text::printable(self.text));
        anyhow!("column {column}: {cause}\n  {text}\n  {:>column$}", '^')
    }
}
