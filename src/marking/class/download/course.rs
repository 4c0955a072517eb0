//! The names that course systems give to the files that students hand in.

/// A course system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum System {
    Canvas,
    /// An assignment with anonymous grading, whose ids are in no gradebook.
    AnonymousCanvas,
    Moodle,
    Blackboard,
    Brightspace,
}

/// Whose file it is, and what the student called it.
#[derive(Debug)]
pub(super) struct Upload<'a> {
    pub(super) system: System,
    /// The beginning of the name, which all files of one hand-in share.
    pub(super) hand_in: &'a str,
    /// What the system calls the student in every hand-in.
    pub(super) id: &'a str,
    /// The student's name, if the system gives it as it is written.
    pub(super) person: &'a str,
    /// Empty for a folder that holds the student's files.
    pub(super) own_name: &'a str,
    /// Canvas's number for the file. A later one has a higher number.
    pub(super) number: Option<u64>,
    /// When it was handed in, from the year down, if the name says so.
    pub(super) time: Option<Vec<u32>>,
}

impl<'a> Upload<'a> {
    fn new(system: System, hand_in: &'a str, id: &'a str, own_name: &'a str) -> Upload<'a> {
        Upload { system, hand_in, id, person: "", own_name, number: None, time: None }
    }
}

pub(super) fn upload(name: &str) -> Option<Upload<'_>> {
    let systems = [moodle, blackboard, brightspace, anonymous_canvas, canvas];
    systems.iter().find_map(|system| system(name))
}

/// `Jo Doe_123_assignsubmission_file_main.c`, and `onlinetext` for typed text.
fn moodle(name: &str) -> Option<Upload<'_>> {
    let (hand_in, rest) = name.split_once("_assignsubmission_")?;
    let own_name = rest.split_once('_').map_or("", |(_, own_name)| own_name);
    let (person, id) = hand_in.rsplit_once('_').unwrap_or(("", hand_in));
    Some(Upload { person, ..Upload::new(System::Moodle, hand_in, id, own_name) })
}

/// `Hw3_jdoe_attempt_2026-01-31-23-59-00_main.c`, and a receipt that ends in `-00.txt`. The title
/// and the user may both hold a `_`, so the id is both until the class shows where the title ends.
fn blackboard(name: &str) -> Option<Upload<'_>> {
    const TIME: usize = "2026-01-31-23-59-00".len();
    let (title_and_user, rest) = name.split_once("_attempt_")?;
    let (time, rest) = rest.split_at_checked(TIME)?;
    let time: Vec<u32> = time.split('-').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let hand_in = &name[..name.len() - rest.len()];
    let own_name = rest.strip_prefix('_').unwrap_or(name);
    Some(Upload {
        time: Some(time),
        ..Upload::new(System::Blackboard, hand_in, title_and_user, own_name)
    })
}

/// `123-456 - Jo Doe - Jan 31, 2026 1159 PM - main.c`, or a folder without the last part.
fn brightspace(name: &str) -> Option<Upload<'_>> {
    const GAP: &str = " - ";
    let (numbers, rest) = name.split_once(GAP)?;
    let (user, assignment) = numbers.split_once('-')?;
    if !is_number(user) || !is_number(assignment) {
        return None;
    }
    // A name may hold the gap too, but only the date has a year.
    let parts: Vec<&str> = rest.split(GAP).collect();
    let has_a_year = |part: &&str| digit_runs(part).any(|digits| digits.len() == 4);
    let date = 1 + parts[1..].iter().position(has_a_year)?;
    let person = &rest[..parts[..date].join(GAP).len()];
    let (hand_in, own_name) =
        name.split_at(numbers.len() + GAP.len() + parts[..=date].join(GAP).len());
    let own_name = own_name.strip_prefix(GAP).unwrap_or_default();
    Some(Upload {
        person,
        time: brightspace_time(parts[date]),
        ..Upload::new(System::Brightspace, hand_in, user, own_name)
    })
}

/// `Jan 31, 2026 1159 PM` or `31 January 2026 2359`. `None` unless the month is named in English.
fn brightspace_time(text: &str) -> Option<Vec<u32>> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let text = text.to_lowercase();
    let month = (1..).zip(MONTHS).find(|(_, name)| text.contains(name))?.0;
    let runs: Vec<&str> = digit_runs(&text).collect();
    let [day, year, clock @ ..] = &runs[..] else { return None };
    let clock: u32 = clock.concat().parse().ok().filter(|_| year.len() == 4)?;
    let hour = match (text.ends_with("am"), text.ends_with("pm")) {
        (false, false) if text.ends_with(|last: char| last.is_ascii_digit()) => clock / 100,
        (false, false) => return None,
        (_, is_afternoon) => clock / 100 % 12 + if is_afternoon { 12 } else { 0 },
    };
    Some(vec![year.parse().ok()?, month, day.parse().ok()?, hour, clock % 100])
}

/// `anon_aB3xZ_4567_main.c` or `LATE_anon_aB3xZ_4567_main.c`.
fn anonymous_canvas(name: &str) -> Option<Upload<'_>> {
    const ID_LETTERS: usize = 5;
    let rest = name.strip_prefix("LATE_").unwrap_or(name).strip_prefix("anon_")?;
    let (id, after_id) = rest.split_once('_')?;
    let is_id = id.len() == ID_LETTERS && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    canvas_file(System::AnonymousCanvas, name, id, after_id).filter(|_| is_id)
}

/// `doejo_123_4567_main.c` or `doejo_LATE_123_4567_main.c`. The second number is the file's.
fn canvas(name: &str) -> Option<Upload<'_>> {
    name.match_indices('_').find_map(|(at, _)| {
        let (user, after_user) = name[at + 1..].split_once('_')?;
        canvas_file(System::Canvas, name, user, after_user).filter(|_| is_number(user))
    })
}

/// `after_id` is the end of `name`, such as `4567_main.c`.
fn canvas_file<'a>(
    system: System,
    name: &'a str,
    id: &'a str,
    after_id: &'a str,
) -> Option<Upload<'a>> {
    let (file, own_name) = after_id.split_once('_')?;
    let hand_in = name.strip_suffix(after_id)?.strip_suffix('_')?;
    // The file's number must have three digits or more, so that `main_01_31_final.c` is no upload.
    let number: u64 = file.parse().ok().filter(|_| is_number(file) && file.len() > 2)?;
    Some(Upload { number: Some(number), ..Upload::new(system, hand_in, id, own_name) })
}

/// Canvas turns `main.h` into `main-1.h` when it is handed in again, and later adds a UUID instead.
pub(super) fn without_canvas_suffix(name: &str) -> String {
    const UUID: &str = "-00000000-0000-0000-0000-000000000000";
    let (stem, extension) = stem_and_extension(name);
    let is_uuid = |suffix: &str| {
        let fits =
            |(own, model): (u8, u8)| own == model || model == b'0' && own.is_ascii_hexdigit();
        suffix.bytes().zip(UUID.bytes()).all(fits)
    };
    let before_uuid = stem.len().checked_sub(UUID.len()).and_then(|at| stem.split_at_checked(at));
    let before_uuid = before_uuid.filter(|(_, suffix)| is_uuid(suffix));
    let before_number = stem.rsplit_once('-').filter(|(_, number)| is_number(number));
    match before_uuid.or(before_number) {
        Some((first, _)) if !first.is_empty() => format!("{first}{extension}"),
        _ => name.into(),
    }
}

/// A browser turns `main.h` into `main (1).h` or `main(1).h`. Returns the first name and the number.
pub(super) fn browsers_copy(name: &str) -> Option<(String, u32)> {
    let (stem, extension) = stem_and_extension(name);
    let (first, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
    let first = Some(first.trim_end()).filter(|first| !first.is_empty() && is_number(number))?;
    Some((format!("{first}{extension}"), number.parse().ok()?))
}

fn stem_and_extension(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').unwrap_or(name.len()))
}

fn digit_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_ascii_digit()).filter(|run| !run.is_empty())
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
