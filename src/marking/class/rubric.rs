//! Marks in parts. A line of a rubric is `NAME POINTS FLAGS...`.

use anyhow::{Context, Result, bail, ensure};

use super::exercise::{Exercise, Handout};
use super::marks::{GradedPart, hundredths};
use super::program::Program;
use super::template;
use crate::Lines;
use crate::support::text::quote;

pub(crate) const MOST_POINTS: f64 = 1e6;
const EXAMPLE: &str = "write NAME POINTS FLAGS..., as in `counts 25 --rounds 10`";

/// At least one part.
pub(crate) struct Rubric<E> {
    parts: Vec<Part<E>>,
}

/// The lines with one name. The best of them counts.
struct Part<E> {
    /// Empty if the teacher gave no rubric.
    name: String,
    alternatives: Vec<Alternative<E>>,
}

struct Alternative<E> {
    points: f64,
    exercise: E,
}

/// What a part is called, and the most that it can earn.
#[derive(Clone)]
pub(crate) struct PartHeading {
    pub(crate) name: String,
    pub(crate) points: f64,
}

impl<E: Exercise> Rubric<E> {
    /// One part without a name, for a teacher who gives no rubric.
    pub(crate) fn of(exercise: E, points: f64) -> Rubric<E> {
        let alternatives = vec![Alternative { points, exercise }];
        Rubric { parts: vec![Part { name: String::new(), alternatives }] }
    }

    /// `exercise` makes one of a line's flags. No part may have one of the `taken` names.
    pub(crate) fn read(
        lines: &mut Lines<'_>,
        taken: &[&str],
        exercise: impl Fn(&[String]) -> Result<E>,
    ) -> Result<Rubric<E>> {
        let mut rubric = Rubric { parts: Vec::new() };
        while let Some(line) = lines.read()? {
            rubric.add(&line.text, taken, &exercise).map_err(|cause| line.error(cause))?;
        }
        ensure!(rubric.points() > 0.0, "it gives no points; {EXAMPLE}");
        Ok(rubric)
    }

    fn add(
        &mut self,
        line: &str,
        taken: &[&str],
        exercise: impl Fn(&[String]) -> Result<E>,
    ) -> Result<()> {
        // A word processor may have put in other blanks.
        let line = line.replace(char::is_whitespace, " ");
        let words = template::words_before_a_comment(&line)?;
        let (name, points, flags) = match &words[..] {
            [] => return Ok(()),
            [name, points, flags @ ..] if !name.is_empty() => (name, points, flags),
            _ => bail!("a name or the points are missing; {EXAMPLE}"),
        };
        let points: f64 = (points.parse().ok())
            .filter(|points| (0.0..=MOST_POINTS).contains(points))
            .with_context(|| format!("{} is no number of points; {EXAMPLE}", quote(points)))?;
        let is_same = |other: &str| other.to_lowercase() == name.to_lowercase();
        ensure!(
            !taken.iter().any(|other| is_same(other)),
            "the table has a column {} already; give the part another name",
            quote(name)
        );
        let alternative = Alternative { points, exercise: exercise(flags)? };
        match self.parts.iter_mut().find(|part| is_same(&part.name)) {
            Some(part) => part.alternatives.push(alternative),
            None => self.parts.push(Part { name: name.clone(), alternatives: vec![alternative] }),
        }
        Ok(())
    }

    /// The full score.
    pub(crate) fn points(&self) -> f64 {
        hundredths(self.parts.iter().map(Part::points).sum())
    }

    /// Makes this the full score. The parts keep their shares.
    pub(crate) fn scale_to(&mut self, points: f64) {
        let factor = points / self.parts.iter().map(Part::points).sum::<f64>();
        let (mut exact, mut given) = (0.0, 0.0);
        for part in &mut self.parts {
            // Each part makes up for the rounding of those before it, so that the sum is exact.
            let most = part.points();
            exact += most * factor;
            let share = hundredths(hundredths(exact) - given);
            given += share;
            for alternative in part.alternatives.iter_mut().filter(|it| it.points > 0.0) {
                alternative.points *= share / most;
            }
        }
    }

    pub(crate) fn headings(&self) -> Vec<PartHeading> {
        self.parts.iter().map(Part::heading).collect()
    }

    pub(crate) fn exercises(&self) -> impl Iterator<Item = &E> {
        self.parts.iter().flat_map(|part| &part.alternatives).map(|it| &it.exercise)
    }

    pub(crate) fn handouts(&self) -> Vec<Handout> {
        self.exercises().flat_map(E::handouts).collect()
    }

    pub(super) fn grade(&self, program: &Program<'_>) -> Result<Vec<GradedPart>> {
        let mut memory = E::Memory::default();
        self.parts.iter().map(|part| part.grade(program, &mut memory)).collect()
    }
}

impl<E: Exercise> Part<E> {
    fn points(&self) -> f64 {
        self.alternatives.iter().map(|alternative| alternative.points).fold(0.0, f64::max)
    }

    fn heading(&self) -> PartHeading {
        PartHeading { name: self.name.clone(), points: self.points() }
    }

    /// An alternative without a score may deserve all its points, so a lower score is not sure.
    fn grade(&self, program: &Program<'_>, memory: &mut E::Memory) -> Result<GradedPart> {
        let rank =
            |part: &GradedPart| (part.score().unwrap_or(part.points), part.score().is_some());
        let mut best: Option<GradedPart> = None;
        for Alternative { points, exercise } in &self.alternatives {
            if best.as_ref().and_then(GradedPart::score) >= Some(hundredths(*points)) {
                continue;
            }
            let performance = exercise.grade(program, memory)?;
            let graded = GradedPart::new(self.heading(), *points, performance, &E::VOCABULARY);
            if best.as_ref().is_none_or(|best| rank(&graded) > rank(best)) {
                best = Some(graded);
            }
        }
        best.context("a part has no line")
    }
}
