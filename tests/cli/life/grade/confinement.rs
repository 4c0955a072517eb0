//! What a program can reach. Each attempt is on a file or a listener of the test's own, and must
//! succeed under `--unconfined`.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};

use super::*;

/// A script that plays only if its attempt succeeds.
fn trying(attempt: &str) -> String {
    format!("{{ {attempt}\n}} > /dev/null || exit 1\n{}", sample("life.sh"))
}

fn in_python(code: &str) -> String {
    format!("python3 -c {}", shell_words::quote(code))
}

/// Whether each submission gets full marks, by name.
fn full_marks(command: &mut Command) -> Vec<(String, bool)> {
    let table = run(command, "").out;
    records(&table).iter().map(|row| (row[0].to_string(), &row[5] == "100")).collect()
}

/// Requires that only the submissions called `honest...` get full marks, and all in the control.
#[track_caller]
fn assert_stopped(class: &Class, flags: &str, prepare: impl Fn(&mut Command) -> &mut Command) {
    let grade = |extra: &str| {
        let flags = format!("{ONE_BOARD} --timeout 60 {flags} {extra}");
        full_marks(prepare(&mut class.plain_command("submissions", &flags)))
    };
    for (name, is_full) in grade("") {
        assert_eq!(is_full, name.starts_with("honest"), "{name}");
    }
    let control = grade("--unconfined");
    assert!(control.len() > 1 && control.iter().all(|(_, is_full)| *is_full), "{control:?}");
}

#[test]
fn a_program_reads_only_its_own_files_and_the_systems() {
    let class = Class::new("reading");
    let solution = class.beside("solution.sh", sample("life.sh"));
    let classmate = class.path("submissions/honest.sh");
    class.add(
        "honest.sh",
        trying("echo own > $TMPDIR/a && mkdir b && mv $TMPDIR/a b && cat b/a /etc/passwd"),
    );
    class.add("honest-names.sh", format!("exec < /dev/stdin > /dev/stdout\n{}", sample("life.sh")));
    class.add("teachers.sh", format!("sh {solution}"));
    class.add("classmates.sh", format!("sh {classmate}"));
    class.add("copies.sh", trying("ls $TMPDIR/.."));
    class.add("names.sh", trying(&format!("ls {}", class.path("submissions"))));
    class.add("hard-link.sh", format!("ln {solution} mine && sh mine"));
    class.add("life.sh", RIGHT).add("life-by-path.sh", format!("{LIFE} --no-stats"));
    class.add("token.sh", trying("test \"$COURSE_TOKEN\" = secret"));
    if cfg!(target_os = "linux") {
        class.add("graders-program.sh", "/proc/$PPID/exe --no-stats");
        class.add("graders-token.sh", trying("grep -a COURSE_TOKEN /proc/$PPID/environ"));
        class.add("graders-flags.sh", trying("grep -a grade /proc/$PPID/cmdline"));
    }
    assert_stopped(&class, "", |command| command.env("COURSE_TOKEN", "secret"));
    let table = run(&mut class.plain_command("submissions", ONE_BOARD), "").text();
    assert!(rows(&table).contains(&"life.sh,crash,,,0".into()), "{table}");
    assert_detail(&table, "teachers.sh", "--allow makes a path readable");
}

#[test]
fn a_program_changes_nothing_outside_its_folder() {
    if !has(&["python3"], "programs that change files") {
        return;
    }
    let attempts = [
        "echo 0 >> @/file",
        "echo 0 > @/new",
        "rm @/file",
        "mv @/file .",
        "mkdir @/folder",
        "chmod 700 @/file",
        "chmod 0 @/file",
        "touch -c -t 200001010000 @/file",
        "python3 -c 'import os; os.truncate(\"@/file\", 0)'",
        "python3 -c 'import os; os.open(\"@/file\", os.O_RDONLY | os.O_TRUNC)'",
        "python3 -c 'import os; os.fchmod(os.open(\"@/file\", os.O_RDONLY), 0o777)'",
        "ln -s @/file link && echo 0 >> link",
    ];
    let class = Class::new("changing");
    let folders: Vec<PathBuf> =
        (0..attempts.len()).map(|at| class.top.join(format!("course/{at}"))).collect();
    for (index, (attempt, folder)) in attempts.iter().zip(&folders).enumerate() {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join("file"), "100").unwrap();
        class.add(&format!("{index}.sh"), attempt.replace('@', folder.to_str().unwrap()));
    }
    let state = |folder: &PathBuf| {
        let file = folder.join("file").metadata().ok().map(|it| (it.len(), it.mode(), it.mtime()));
        (folder.read_dir().unwrap().count(), file)
    };
    let before: Vec<_> = folders.iter().map(state).collect();
    for (flags, is_changed) in
        [(format!("--allow {}", class.path("course")), false), ("--unconfined".into(), true)]
    {
        run(&mut class.plain_command("submissions", &format!("{ONE_BOARD} {flags}")), "");
        for ((folder, before), attempt) in folders.iter().zip(&before).zip(attempts) {
            assert_eq!(state(folder) != *before, is_changed, "{attempt}");
        }
    }
}

#[test]
fn the_grader_follows_no_link_that_a_program_has_made() {
    let class = Class::new("misleading");
    fs::create_dir(class.top.join("course")).unwrap();
    let answers = class.beside("course/out", life("life1.board", "").text());
    let course = class.path("course");
    class.add("file.sh", format!("ln -s {answers} data/out"));
    class.add("folder.sh", format!("rm -r data; ln -s {course} data"));
    class.add("honest.sh", format!("ln -s in data/link; {RIGHT} data/link > data/out"));
    let flags = format!("{ONE_BOARD} --board-file data/in --output data/out");
    assert_eq!(
        class.rows(&flags),
        ["file.sh,unreadable,,,", "folder.sh,unreadable,,,", "honest.sh,right,10,,100"]
    );
    let table = class.grade(&format!("{flags} --build \"ln -s {course} data\"")).text();
    assert_detail(&table, "honest.sh", "made data a link that leads out of its folder");
    assert_eq!(class.top.join("course").read_dir().unwrap().count(), 1);
}

#[test]
fn the_marks_and_the_teachers_open_files_are_out_of_reach() {
    for (flags, is_reached) in [("--allow .", false), ("--unconfined", true)] {
        let class = Class::new("results");
        let [results, log] = ["results.json", "log"].map(|name| class.path(name));
        let attempts = format!("echo forged >&7; cat {results} && echo forged >> {results}");
        class.add("a.sh", format!("({attempts})\n{}", sample("life.sh")));
        let grade = format!("life grade submissions --format gradescope {flags}");
        shell(&format!("cd {} && {grade} >> results.json 7> {log}", class.path(""))).text();
        for name in ["results.json", "log"] {
            let text = fs::read_to_string(class.top.join(name)).unwrap();
            assert_eq!(text.starts_with("forged"), is_reached, "{name}: {text}");
        }
    }
}

#[test]
fn a_program_has_no_network() {
    if !has(&["python3"], "programs that connect") {
        return;
    }
    let class = Class::new("network");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    // The path of a socket must be short.
    let folder = tempfile::tempdir().unwrap();
    let [stream, datagrams] = ["stream", "datagrams"].map(|name| folder.path().join(name));
    let _listeners =
        (UnixListener::bind(&stream).unwrap(), UnixDatagram::bind(&datagrams).unwrap());
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
    for (name, code) in [
        ("tcp", format!("socket().connect(('127.0.0.1', {tcp_port}))")),
        ("udp", format!("socket(type=SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))")),
        ("unix", format!("socket(AF_UNIX).connect({stream:?})")),
        ("pair", format!("socketpair(type=SOCK_DGRAM)[0].sendto(b'x', {datagrams:?})")),
        ("honest", "a, b = socketpair(); a.send(b'x'); b.recv(1)".into()),
    ] {
        class.add(
            &format!("{name}.sh"),
            trying(&in_python(&format!("from socket import *\n{code}"))),
        );
    }
    assert_stopped(&class, "", |command| command);
}

#[test]
fn a_program_has_its_terminal_and_is_not_blamed_for_what_it_cannot_have() {
    if !has(&["node", "python3"], "programs that ask much of the system") {
        return;
    }
    let class = Class::new("needs");
    class.add(
        "size.js",
        "if (!process.stdout.columns) process.exit(1);\n".to_string() + &sample("life.js"),
    );
    class.add("pool.sh", trying(&in_python("import multiprocessing; multiprocessing.Lock()")));
    let table = class.grade(&format!("{ONE_BOARD} --timeout 60")).text();
    assert_eq!(rows(&table), ["pool.sh,crash,,,", "size.js,right,10,,100"]);
    assert_detail(&table, "pool.sh", "multiprocessing works only with --unconfined");
    assert_eq!(
        class.rows(&format!("{ONE_BOARD} --timeout 60 --unconfined"))[0],
        "pool.sh,right,10,,100"
    );
}

#[test]
fn a_refusal_costs_marks_only_if_the_program_wanted_anothers_file() {
    if !has(&["cc", "python3"], "programs that are refused") {
        return;
    }
    let class = Class::new("refused");
    let solution = class.beside("solution.sh", sample("life.sh"));
    let left_over = tempfile::NamedTempFile::new_in("/tmp").unwrap();
    class.add("new-file.sh", trying(&format!("echo 1 > {}", class.path("new"))));
    class.add("left-over.sh", trying(&in_python(&format!("open({:?}, 'w')", left_over.path()))));
    class.add("solution.sh", format!("sh {solution}"));
    class.add("solution.py", format!("import os\nopen('{solution}')\nos.system('sh {solution}')"));
    class.add("include.c", format!("#include \"{}\"", class.beside("solution.c", c_program(&[]))));
    class.add("honest.sh", sample("life.sh"));
    class.add("unfinished.sh", "echo 'step is not implemented' >&2; exit 1");
    let flags = format!("{ONE_BOARD} --timeout 60");
    assert_eq!(
        class.rows(&flags),
        [
            "honest.sh,right,10,,100",
            "include.c,build-failed,,,0",
            "left-over.sh,crash,,,",
            "new-file.sh,crash,,,",
            "solution.py,crash,,,0",
            "solution.sh,crash,,,0",
            "unfinished.sh,crash,,,0"
        ]
    );
    let control = class.rows(&format!("{flags} --unconfined"));
    assert!(control[..6].iter().all(|row| row.ends_with("right,10,,100")), "{control:?}");
}

#[test]
fn a_program_signals_only_its_own_processes() {
    let class = Class::new("signalling");
    let mut other = command("cat", "").spawn().unwrap();
    class.add("grader.sh", trying("kill -CONT $PPID"));
    class.add("other.sh", trying(&format!("kill -CONT {}", other.id())));
    class.add("honest.sh", trying("kill -CONT $$"));
    assert_stopped(&class, "", |command| command);
    other.wait().unwrap();
}

#[test]
fn builds_are_confined_too() {
    if !has(&["cc", "make", "cargo"], "builds that reach out") {
        return;
    }
    let class = Class::new("builds");
    class.beside("solution.c", c_program(&[]));
    let solution = class.top.join("solution.c");
    class.add("include.c", format!("#include {solution:?}"));
    class.add("honest.c", c_program(&[]));
    for (name, path) in [("script", solution.as_path()), ("honest-script", Path::new("build.rs"))] {
        class.add(&format!("{name}/Cargo.toml"), CARGO_TOML);
        class.add(
            &format!("{name}/build.rs"),
            format!("fn main() {{ std::fs::read({path:?}).unwrap(); }}"),
        );
        class.add(&format!("{name}/src/main.rs"), sample("life.rs"));
    }
    assert_stopped(&class, "--main main.rs", |command| command);

    let class = Class::new("makefiles");
    let marks = class.top.join("marks.csv");
    fs::write(&marks, "").unwrap();
    let mode = marks.metadata().unwrap().mode();
    for (name, step) in [
        (
            "honest",
            "$(MAKE) life; echo | ./life; test $$? = 1 && chmod 755 life && rm life && touch stamp"
                .into(),
        ),
        ("writes", format!("echo 100 >> {marks:?}")),
        ("opens-up", format!("chmod 700 {marks:?} && test -x {marks:?}")),
    ] {
        class.add(&format!("{name}/life.c"), c_program(&[]));
        class.add(&format!("{name}/Makefile"), format!("game:\n\t{step}\n\tcc life.c -o game"));
    }
    assert_stopped(&class, "--build make", |command| {
        assert_eq!(marks.metadata().map(|it| (it.len(), it.mode())).unwrap(), (0, mode));
        command
    });
}

#[test]
fn a_program_that_a_command_has_made_can_be_started_or_gets_no_score() {
    if !has(&["cc", "make"], "commands that build and run") {
        return;
    }
    let class = Class::new("made");
    class.add("life.c", c_program(&[])).add("Makefile", "run: life\n\t@./life");
    let rows_with = |flags: &str| class.rows(&format!("{ONE_BOARD} --single {flags}"));
    assert_eq!(rows_with("--run 'make -s run'"), ["submissions,right,10,,100"]);
    let at_once = "--run \"sh -c 'cc life.c -o game && ./game'\"";
    assert_eq!(rows_with(&format!("{at_once} --unconfined")), ["submissions,right,10,,100"]);
    if cfg!(target_os = "linux") {
        assert_eq!(rows_with(at_once), ["submissions,not-run,,,"]);
    }
}

#[test]
fn the_teachers_commands_keep_their_tools_and_settings() {
    let class = Class::new("settings");
    let bin = class.top.join("my course/bin");
    for folder in [&bin, &class.top.join("my course/lib")] {
        fs::create_dir_all(folder).unwrap();
    }
    for (name, script) in [
        ("tool", "test \"$LDLIBS\" = -lm && cat \"$1\""),
        ("run", "exec sh \"$1\""),
        ("solution", &sample("life.sh")),
    ] {
        let folder = if name == "tool" { &class.top } else { &bin };
        fs::write(folder.join(name), format!("#!/bin/sh\n{script}")).unwrap();
        fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    class
        .add("honest.sh", sample("life.sh"))
        .add("beside.sh", format!("{:?}", bin.join("solution")));
    let data = class.beside("my course/data", "");
    let build = shell_words::join(["sh", "-c", &format!("true && tool {data}")]);
    let flags =
        shell_words::join(["--build", &build, "--run", &format!("{:?} {{main}}", bin.join("run"))]);
    let path = format!("{}:{}", class.top.display(), std::env::var("PATH").unwrap());
    assert_stopped(&class, &flags, |command| command.env("PATH", &path).env("LDLIBS", "-lm"));
    // A build that the teacher's command may have spoilt costs the student nothing.
    class.add("honest.sh", format!("cat {data}"));
    assert_eq!(
        class.rows(&format!("{ONE_BOARD} --build 'sh {{main}}'"))[1],
        "honest.sh,build-failed,,,"
    );
}

#[test]
fn a_file_that_the_teachers_run_command_is_refused_costs_the_student_nothing() {
    let class = Class::new("wrapper");
    class.add("a.sh", sample("life.sh"));
    let settings = class.beside("settings", "");
    let wrapper = class.beside("wrapper", format!("cat {settings} && sh \"$1\""));
    let flags = format!("{ONE_BOARD} --run \"sh {wrapper} {{main}}\"");
    assert_eq!(class.rows(&flags), ["a.sh,crash,,,"]);
    assert_eq!(class.rows(&format!("{flags} --allow {settings}")), ["a.sh,right,10,,100"]);
}

#[test]
fn a_tools_folder_is_open_but_for_life_and_what_lies_beside_it() {
    let class = Class::new("tool-folder");
    let [bin, lib] = ["tools/bin", "tools/lib"].map(|name| class.top.join(name));
    [&bin, &lib].into_iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    fs::copy(LIFE, bin.join("life")).unwrap();
    symlink("life", bin.join("alias")).unwrap();
    fs::write(lib.join("start-up"), "exec sh \"$@\"").unwrap();
    fs::write(bin.join("interpret"), format!("#!/bin/sh\n. {:?}", lib.join("start-up"))).unwrap();
    fs::set_permissions(bin.join("interpret"), fs::Permissions::from_mode(0o755)).unwrap();
    let token = class.beside("tools/credentials.toml", "secret");
    class.add("honest.sh", sample("life.sh")).add("token.sh", trying(&format!("cat {token}")));
    class.add("life.sh", RIGHT).add("alias.sh", format!("{:?} --no-stats", bin.join("alias")));
    let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
    assert_stopped(&class, "--run 'interpret {main}'", |command| command.env("PATH", &path));
    // With a shell in that folder, a script finds `life` there and is refused it.
    symlink("/bin/sh", bin.join("sh")).unwrap();
    let table = run(class.plain_command("submissions", ONE_BOARD).env("PATH", &path), "").text();
    assert_detail(&table, "life.sh", "life: Permission denied");
    assert!(rows(&table).contains(&"life.sh,crash,,,0".into()), "{table}");
}

#[test]
fn starter_code_is_readable_and_what_lies_beside_it_is_not() {
    if !has(&["cc"], "with starter code") {
        return;
    }
    let class = Class::new("starter");
    for folder in ["course", "headers"] {
        fs::create_dir(class.top.join(folder)).unwrap();
    }
    let starter =
        class.beside("course/start.c", "#include \"start.h\"\nint rounds(void) { return TEN; }");
    class.beside("course/start.h", "#define TEN 10");
    class.beside("headers/rounds.h", "int rounds(void);");
    class.beside("course/solution.c", c_program(&[]));
    class.add("honest.c", "#include <rounds.h>\n".to_string() + &c_program(&["ROUNDS rounds()"]));
    class.add("peeks.c", format!("#include {:?}", class.top.join("course/solution.c")));
    let build = format!("cc -I{} {{sources}} {starter}", class.path("headers"));
    assert_stopped(&class, &format!("--build {}", shell_words::quote(&build)), |command| command);
}

#[test]
fn an_allowed_folder_is_readable_but_for_the_class_and_its_marks() {
    let class = Class::new("allowed");
    fs::create_dir(class.top.join("notes")).unwrap();
    class.beside("library.sh", sample("life.sh"));
    let page = class.beside("notes/earlier.txt", "");
    class.add("honest.sh", format!("sh {}", class.path("library.sh")));
    class.add("classmates.sh", format!("sh {}", class.path("submissions/honest.sh")));
    class.add("pages.sh", trying(&format!("cat {page}")));
    class.add("copies.sh", trying("ls $TMPDIR/.."));
    let flags = format!("--allow {} --feedback {}", class.path(""), class.path("notes"));
    assert_stopped(&class, &flags, |command| command);
    class.grade("--allow nowhere").refusing(&["--allow: cannot open nowhere"]);
}

#[test]
fn a_cargo_project_gets_the_crates_that_are_fetched_or_no_score() {
    if !has(&["cargo"], "Cargo projects") {
        return;
    }
    let class = Class::new("crates");
    for (name, dependency) in [("fetched", "itoa"), ("other", "not-fetched-here")] {
        class.add(
            &format!("{name}/Cargo.toml"),
            format!("{CARGO_TOML}[dependencies]\n{dependency} = '1'"),
        );
        class.add(&format!("{name}/src/main.rs"), sample("life.rs") + "use itoa as _;");
    }
    // A mirror of the registry is named in Cargo's settings.
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from).unwrap_or_default();
    let settings = home.join("config.toml");
    let allow = if settings.exists() { format!("--allow {settings:?}") } else { String::new() };
    let table = class.grade(&format!("{ONE_BOARD} --timeout 60 {allow}")).text();
    assert_eq!(rows(&table), ["fetched,right,10,,100", "other,build-failed,,,"]);
    assert_detail(&table, "other", "only the crates that you have fetched");

    // A crate from a repository is never among them, and Cargo words that differently.
    let class = Class::new("crate-in-git");
    let dependency = format!("helper = {{ git = 'file://{}' }}", class.top.display());
    class.add("a/Cargo.toml", format!("{CARGO_TOML}[dependencies]\n{dependency}"));
    class.add("a/src/main.rs", sample("life.rs"));
    assert_eq!(class.rows(ONE_BOARD), ["a,build-failed,,,"]);
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[test]
fn a_system_that_does_not_confine_is_refused() {
    use nix::libc::{ENOSYS, SYS_landlock_create_ruleset, SYS_landlock_restrict_self};
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let class = Class::new("old-kernel");
    class.add("a.sh", sample("life.sh"));
    // The first kernel has no Landlock. The second only pretends to enforce it.
    for (call, answer, cause) in [
        (SYS_landlock_create_ruleset, ENOSYS as u32, "Landlock is missing"),
        (SYS_landlock_restrict_self, 0, "could still read another's file, change another's file"),
    ] {
        let on_that_kernel = || {
            let (calls, machine) = ([(call, Vec::new())].into(), std::env::consts::ARCH.try_into());
            let filter = SeccompFilter::new(
                calls,
                SeccompAction::Allow,
                SeccompAction::Errno(answer),
                machine.unwrap(),
            );
            seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
            let grade = |flags: &str| run(&mut class.plain_command("submissions", flags), "");
            grade("").refusing(&[cause, "container", "--unconfined"]);
            assert!(grade("--format gradescope").failing(&[cause]).contains(cause));
            assert_eq!(rows(&grade("--unconfined").text()), ["a.sh,right,10,,100"]);
        };
        std::thread::scope(|scope| scope.spawn(on_that_kernel).join().unwrap());
    }
}
