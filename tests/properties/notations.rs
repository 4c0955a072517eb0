//! Rules and surfaces are read in Golly's spellings, and written back in its canonical form.

use life_and_spider::Size;
use life_and_spider::life::{Format, Reader, Rule, Settings, Surface, Universe};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::forms::{as_json, written};
use crate::naive::World;
use crate::tables::{FAMILIES, HEXAGONAL, MOORE, Table, VON_NEUMANN, joined_surfaces, oriented};
use crate::{dice, pick, play};

/// Hensel's letters for one to four neighbours, each with a neighbourhood as Golly numbers it.
const LETTERS: [(&str, &[usize]); 4] = [
    ("ce", &[1, 2]),
    ("ceaikn", &[5, 10, 3, 40, 33, 68]),
    ("ceaiknjqry", &[69, 42, 11, 7, 98, 13, 14, 70, 41, 97]),
    ("ceaiknjqrytwz", &[325, 170, 15, 45, 99, 71, 106, 102, 43, 101, 105, 78, 108]),
];
const CENTRE: usize = 16;

fn rule(text: impl ToString) -> Rule {
    text.to_string().parse().unwrap()
}

/// Each letter of a count from 1 to 7, in alphabetical order, with all its neighbourhoods.
fn letters(count: usize) -> Vec<(char, Vec<usize>)> {
    let (letters, examples) = LETTERS[count.min(8 - count) - 1];
    let table = Table { cells: MOORE, lives: Vec::new() };
    let turned = |example: usize, number: usize| -> usize {
        let is_alive =
            |cell: (i64, i64)| cell != (0, 0) && (example & table.bit(cell) != 0) == (count <= 4);
        let alive = MOORE.iter().filter(|&&cell| is_alive(cell));
        alive.map(|&cell| table.bit(oriented(cell, number, false))).sum()
    };
    let alike =
        examples.iter().map(|&example| (0..8).map(|number| turned(example, number)).collect());
    let mut all: Vec<(char, Vec<usize>)> = letters.chars().zip(alike).collect();
    all.sort();
    all
}

#[test]
fn letters_in_any_order_mean_their_neighbourhoods_and_are_written_in_the_shortest_way() {
    let dice = &mut dice(1);
    for _ in 0..300 {
        let mut table = Table { cells: MOORE, lives: vec![false; 512] };
        let (mut given, mut canonical) = (Vec::new(), Vec::new());
        for centre in [0, CENTRE] {
            let (mut terms, mut shortest) = (Vec::new(), String::new());
            for count in 1..=7 {
                let share = pick(&[0.0, 0.3, 0.5, 0.7, 1.0], dice);
                let (living, dying): (Vec<_>, Vec<_>) =
                    letters(count).into_iter().partition(|_| dice.random_bool(share));
                living
                    .iter()
                    .flat_map(|(_, alike)| alike)
                    .for_each(|index| table.lives[index + centre] = true);
                let [living, dying] = [living, dying]
                    .map(|all| all.iter().map(|(letter, _)| letter).collect::<String>());
                let forms = match (living.is_empty(), dying.is_empty()) {
                    (true, _) => [String::new(), format!("{count}-{dying}")],
                    (_, true) => [format!("{count}"), format!("{count}{living}")],
                    _ => [format!("{count}{living}"), format!("{count}-{dying}")],
                };
                shortest += forms.iter().min_by_key(|form| form.len()).unwrap();
                let mut term: Vec<char> = forms[dice.random_range(0..2)].chars().collect();
                let first_letter = term.iter().take_while(|sign| !sign.is_alphabetic()).count();
                term[first_letter..].shuffle(dice);
                terms.push(String::from_iter(term));
            }
            terms.shuffle(dice);
            given.push(terms.concat());
            canonical.push(shortest);
        }
        let (births, survivals) = (&given[0], &given[1]);
        for text in [
            format!("B{births}/S{survivals}"),
            format!("b{births}s{survivals}"),
            format!("B{births}_S{survivals}").to_uppercase(),
            format!("S{survivals} / B{births}"),
            format!("{survivals}/{births}"),
        ] {
            assert_eq!(rule(&text), rule(&table), "{text}");
            assert_eq!(rule(&text).to_string(), format!("B{}/S{}", canonical[0], canonical[1]));
        }
    }
}

#[test]
fn a_suffix_counts_only_its_own_neighbours() {
    let dice = &mut dice(2);
    for (cells, suffix) in [(MOORE, ""), (HEXAGONAL, "H"), (VON_NEUMANN, "V")].repeat(50) {
        let [births, survivals] = [1, 0]
            .map(|least| (least..cells.len()).filter(|_| dice.random()).collect::<Vec<usize>>());
        let table = Table::new((cells, &[]), |is_alive, count| {
            if is_alive { &survivals } else { &births }.contains(&count)
        });
        let [births, survivals] = [births, survivals]
            .map(|counts| counts.iter().map(usize::to_string).collect::<String>());
        let canonical = format!("B{births}/S{survivals}{suffix}");
        for text in [
            canonical.to_lowercase(),
            format!("{survivals}/{births}{suffix}"),
            format!("{canonical}History"),
        ] {
            assert_eq!((rule(&text), rule(&text).to_string()), (rule(&table), canonical.clone()));
        }
    }
}

#[test]
fn any_table_on_any_surface_reads_back_from_rle_and_macrocell() {
    let dice = &mut dice(3);
    for family in FAMILIES.repeat(6) {
        let size = Size { rows: pick(&[1, 4, 7], dice), cols: pick(&[1, 4, 7], dice) };
        for surface in joined_surfaces(size, dice).into_iter().chain([Surface::Plane]) {
            let world = World::soup(surface, (0, 0), size, 0.5, dice)
                .with_table(Table::random(family, dice));
            for format in [Format::Rle, Format::Mc] {
                let file = written(&world, format);
                assert_eq!(as_json(file.as_bytes()), world.json(), "{file}");
            }
        }
    }
}

/// Base 64 has slashes, which elsewhere begin a comment, and `=`, which elsewhere follows a key.
#[test]
fn a_map_rule_is_read_whole_wherever_a_rule_may_stand() {
    let dice = &mut dice(4);
    for family in FAMILIES.repeat(10) {
        let density = pick(&[0.5, 0.97], dice);
        let table = Table::new(family, |_, _| dice.random_bool(density)).to_string();
        for given in [table.clone(), format!("{table}=="), format!("map{}", &table[3..])] {
            for file in [
                format!("x = 3, y = 1, rule = {given}\n3o!"),
                format!("x=3,y=1,rule={given}:T9,9\n3o!"),
                format!("x = 3, y = 1, rule = {given} // a remark\n3o!"),
                format!("x = 3, y = 1, rule = {given} 3o!"),
                format!("x = 3, y = 1, rule = {given}History\n3A!"),
                format!(
                    "x = 3, y = 1, rule = {given}{}\n3o!",
                    if table.len() > 80 { "// a remark" } else { "" }
                ),
                format!("#r {given}\nx = 3, y = 1\n3o!"),
                format!("[M2] (golly 4.2)\n#R {given}\n***$\n4 0 0 0 1\n"),
                format!("#Life 1.05\n#R {given}\n#P 0 0\n***\n"),
                format!("rule = {given}\n0 0 0\n1 1 1\n0 0 0\n"),
                format!(r#"{{"rule": "{given}", "cells": [[0,0,0],[1,1,1],[0,0,0]]}}"#),
            ] {
                let record = play(
                    file.as_bytes(),
                    Reader::default(),
                    Settings::default(),
                    Format::Json,
                    |_| Ok(()),
                );
                let record = record.unwrap_or_else(|error| panic!("{file}\n{error:#}"));
                assert!(
                    record.contains(&format!(r#""rule":"{table}""#))
                        && record.contains(r#""population":3"#),
                    "{file}\n{record}"
                );
            }
        }
    }
}

#[test]
fn bounds_are_written_as_golly_writes_them() {
    for (given, canonical) in [
        ("t30+35,20", "T30+5,20"),
        ("T30,20-2", "T30,20-2"),
        ("T30+30,20", "T30,20"),
        ("T30+0,20+3", "T30,20+3"),
        ("T30+5", "T30+5,30"),
        ("K30,20", "K30,20*"),
        ("k30*", "K30*,30"),
        ("K30*-7,20", "K30*+1,20"),
        ("K31*+1,20", "K31*,20"),
        ("c30", "C30,30"),
        ("s30", "S30"),
        ("S30,30", "S30"),
    ] {
        let universe: Universe = format!("Life:{given}").parse().unwrap();
        assert_eq!(universe.to_string(), format!("B3/S23:{canonical}"));
    }
}
