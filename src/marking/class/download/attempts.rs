//! Of several hand-ins by one student, keeps the last.

use std::collections::BTreeMap;

use super::course::System;
use super::students::HandIn;

/// Blackboard and Brightspace give every attempt. Where their order is not known, all are kept.
pub(super) fn keep_the_last(hand_ins: Vec<HandIn>) -> Vec<HandIn> {
    let mut kept: Vec<HandIn> = Vec::new();
    let mut by_student: BTreeMap<(System, String), Vec<HandIn>> = BTreeMap::new();
    for hand_in in hand_ins {
        match &hand_in.student {
            Some(student) if matches!(student.system, System::Blackboard | System::Brightspace) => {
                by_student.entry((student.system, student.id.clone())).or_default().push(hand_in);
            }
            _ => kept.push(hand_in),
        }
    }
    for mut attempts in by_student.into_values() {
        let count = attempts.len();
        if attempts.iter().all(|attempt| attempt.time.is_some()) {
            let last = attempts.iter().filter_map(|attempt| attempt.time.clone()).max();
            attempts.retain(|attempt| attempt.time == last);
        }
        let note = match attempts.len() {
            1 => format!("the last of {count} attempts"),
            kept => format!(
                "one of {kept} attempts whose dates do not give their order; remove all but the last"
            ),
        };
        let noted = |attempt: HandIn| HandIn { note: (count > 1).then(|| note.clone()), ..attempt };
        kept.extend(attempts.into_iter().map(noted));
    }
    kept
}
