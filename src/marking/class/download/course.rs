//! The names that course systems give to the files that students hand in.

/// Whose file it is, and what the student called it.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Upload<'a> {
    pub(super) student: &'a str,
    /// Empty for a folder that holds the student's files.
    pub(super) own_name: &'a str,
    /// A later upload has a higher number, if the system gives any.
    pub(super) number: Option<u64>,
}

pub(super) fn upload(name: &str) -> Option<Upload<'_>> {
    [moodle, blackboard, brightspace, canvas].iter().find_map(|system| system(name))
}

/// `Jo Doe_123_assignsubmission_file_main.c`, and `onlinetext` for typed text.
fn moodle(name: &str) -> Option<Upload<'_>> {
    let (student, rest) = name.split_once("_assignsubmission_")?;
    let own_name = rest.split_once('_').map_or("", |(_, own_name)| own_name);
    Some(Upload { student, own_name, number: None })
}

/// `Hw3_jdoe_attempt_2026-01-31-23-59-00_main.c`, and a receipt that ends in `-00.txt`.
fn blackboard(name: &str) -> Option<Upload<'_>> {
    const TIME: usize = "2026-01-31-23-59-00".len();
    let (_, rest) = name.split_once("_attempt_")?;
    let (time, rest) = rest.split_at_checked(TIME)?;
    let student = &name[..name.len() - rest.len()];
    time.split('-').all(is_number).then(|| Upload {
        student,
        own_name: rest.strip_prefix('_').unwrap_or(name),
        number: None,
    })
}

/// `123-456 - Jo Doe - Jan 31, 2026 1159 PM - main.c`. Each hand-in has a time of its own.
fn brightspace(name: &str) -> Option<Upload<'_>> {
    let parts: Vec<&str> = name.splitn(4, " - ").collect();
    let [numbers, _, _, own_name] = parts[..] else { return None };
    let (user, assignment) = numbers.split_once('-')?;
    let student = name.strip_suffix(own_name)?.strip_suffix(" - ")?;
    (is_number(user) && is_number(assignment)).then_some(Upload { student, own_name, number: None })
}

/// `doejo_123_4567_main.c` or `doejo_LATE_123_4567_main.c`. The second number is the file's.
fn canvas(name: &str) -> Option<Upload<'_>> {
    name.match_indices('_').find_map(|(at, _)| {
        let (user, after_user) = name[at + 1..].split_once('_')?;
        let (file, own_name) = after_user.split_once('_')?;
        let student = name.strip_suffix(after_user)?.strip_suffix('_')?;
        // The file's number must have three digits or more,
        // so that `main_01_31_final.c` is no upload.
        (is_number(user) && is_number(file) && file.len() > 2).then(|| Upload {
            student,
            own_name,
            number: file.parse().ok(),
        })
    })
}

/// Canvas turns `main.h` into `main-1.h` when it is handed in again.
pub(super) fn without_copy_number(name: &str) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    match stem.rsplit_once('-') {
        Some((first, number)) if !first.is_empty() && is_number(number) => {
            format!("{first}{extension}")
        }
        _ => name.into(),
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
