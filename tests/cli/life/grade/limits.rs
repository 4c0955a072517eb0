//! Programs that take too much, stay behind, or are slow. Each takes only a little more than it may.

use super::*;

/// A script that plays after it has done this.
fn after(deed: &str) -> String {
    format!("{deed}\n{}", sample("life.sh"))
}

fn c_after(code: &str) -> String {
    c_program(&[]).replace("    show(0);", &format!("{code};\nshow(0);"))
}

/// C that takes memory and uses it.
fn fill(mebibytes: u32) -> String {
    format!("memset(malloc({mebibytes} << 20), 1, {mebibytes} << 20)")
}

/// Requires that each greedy submission is stopped for its reason, that no other is, and
/// that all get full marks under each of the other flags.
#[track_caller]
fn assert_limited(class: &Class, flags: &str, reasons: &[(&str, &str)], others: &[&str]) {
    class.add("modest.sh", sample("life.sh"));
    let grade = |flags: &str| {
        run(
            &mut class.plain_command(
                "submissions",
                &format!("{ONE_BOARD} --board-as spaced --timeout 60 {flags}"),
            ),
            "",
        )
        .text()
    };
    let table = grade(flags);
    let failures = rows(&table).into_iter().filter(|row| !row.ends_with("right,10,,100"));
    assert_eq!(failures.count(), reasons.len(), "{table}");
    for (name, reason) in reasons {
        assert!(
            rows(&table).iter().any(|row| row.starts_with(&format!("{name},crash"))),
            "{table}"
        );
        assert_detail(&table, name, reason);
    }
    for flags in others {
        let table = grade(flags);
        assert!(rows(&table).iter().all(|row| row.ends_with("right,10,,100")), "{flags}: {table}");
    }
    assert_eq!(class.top.join("tmp").read_dir().unwrap().count(), 0);
}

#[test]
fn memory_is_limited_for_all_processes_together() {
    if !has(&["cc"], "programs that take memory") {
        return;
    }
    let hold = |mebibytes: u32| format!("{}; sleep(1)", fill(mebibytes));
    let class = Class::new("memory");
    class.add("greedy.c", c_after(&hold(1100)));
    class.add("reserves.c", c_after("if (!malloc(2000 << 20)) abort()"));
    let reason = "used more than 1024 MiB of memory, which is the limit of --memory";
    assert_limited(&class, "", &[("greedy.c", reason)], &["--unconfined", "--memory 1300"]);

    let class = Class::new("shared-memory");
    let children =
        format!("for (int i = 0; i < 4; i++) if (!fork()) {{ {}; sleep(60); }} sleep(3)", hold(60));
    class.add("family.c", c_after(&children));
    assert_limited(&class, "--memory 200", &[("family.c", "than 200 MiB")], &["--unconfined"]);
}

#[cfg(target_os = "linux")]
#[test]
fn shared_memory_counts_once_and_cannot_be_hidden() {
    if !has(&["cc"], "programs that share memory") {
        return;
    }
    let class = Class::new("sharing");
    let with_maps = |code: String| "#include <sys/mman.h>\n".to_string() + &c_after(&code);
    let hide = |mebibytes: u32| {
        let size = format!("{mebibytes} << 20");
        format!(
            "{{ char *p = mmap(0, {size}, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0); memset(p, 1, {size}); madvise(p, {size}, MADV_DONTNEED); }}"
        )
    };
    class.add("at-once.c", with_maps(format!("{} sleep(2)", hide(150))));
    class.add(
        "in-pieces.c",
        with_maps(format!("for (int i = 0; i < 75; i++) {} sleep(2)", hide(2))),
    );
    let family =
        "memset(malloc(40 << 20), 1, 40 << 20); for (int i = 0; i < 8; i++) if (!fork()) pause();";
    class.add("family.c", with_maps(format!("{} {family} sleep(1)", hide(1))));
    let reasons = [("at-once.c", "signal 11"), ("in-pieces.c", "than 100 MiB")];
    assert_limited(&class, "--memory 100", &reasons, &["--unconfined"]);
}

/// Each program stays well within the limit, though the sizes of its processes add up to more.
#[cfg(target_os = "linux")]
#[test]
fn processes_that_come_and_go_do_not_multiply_the_memory() {
    if !has(&["cc"], "programs that start others") {
        return;
    }
    let class = Class::new("coming-and-going");
    let add = |name: &str, mebibytes: u32, deed: &str| {
        let headers = "#include <sys/mman.h>\n#include <sys/wait.h>\n#include <time.h>\n";
        let fill = fill(mebibytes);
        let repeat = "for (time_t start = time(0); time(0) < start + 3;)";
        class.add(name, headers.to_string() + &c_after(&format!("{fill}; {repeat} {{ {deed} }}")));
    };
    let children = "for (int i = 0; i < 8; i++) if (!fork()) { usleep(9000); _exit(0); }";
    add("children.c", 70, &format!("{children} while (wait(0) > 0);"));
    add("commands.c", 70, "system(\"true\");");
    let pieces = "for (int i = 0; i < 8; i++) mmap(0, 1, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);";
    add("pieces.c", 40, &format!("{pieces} if (!fork()) pause(); sleep(3);"));
    assert_limited(&class, "--memory 100", &[], &[]);
}

#[test]
fn java_keeps_its_garbage_within_the_limit() {
    if !has(&["javac", "java"], "Java's memory") {
        return;
    }
    let class = Class::new("garbage");
    let churn = "for (int i = 0; i < 4000; i++) kept = new byte[1 << 20];";
    let temporary = "java.io.File.createTempFile(\"life\", null);";
    class.add("a/Main.java", format!("public class Main {{ static byte[] kept; public static void main(String[] args) throws Exception {{ {churn} {temporary} school.life.Life.main(args); }} }}"));
    class.add("a/Life.java", sample("Life.java")).add("a/Rules.java", sample("Rules.java"));
    assert_eq!(class.rows(&format!("{ONE_BOARD} --memory 256 --timeout 60")), ["a,right,10,,100"]);
}

#[test]
fn processes_and_threads_are_limited() {
    if !has(&["python3"], "programs with many threads") {
        return;
    }
    let class = Class::new("processes");
    class.add("children.sh", after("for i in $(seq 80); do sleep 60 & done; sleep 1"));
    class.add("orphans.sh", after("for i in $(seq 80); do (sleep 60 &); done; sleep 1"));
    class
        .add("one-by-one.sh", after("for i in $(seq 100); do (true &); sleep 0.01; done; sleep 1"));
    let reason = "ran more than 64 processes, which is the limit of --processes";
    let reasons = [("children.sh", reason), ("orphans.sh", reason)];
    assert_limited(&class, "", &reasons, &["--unconfined", "--processes 100"]);

    if cfg!(target_os = "linux") {
        let class = Class::new("threads");
        let threads = "import _thread, time\nfor _ in range(300): _thread.start_new_thread(time.sleep, (60,))\ntime.sleep(1)";
        class.add("threads.sh", after(&format!("python3 -c '{threads}'")));
        assert_limited(
            &class,
            "--processes 8",
            &[("threads.sh", "than 256 threads")],
            &["", "--unconfined"],
        );
    }
}

#[test]
fn what_is_written_is_limited_in_any_shape() {
    let class = Class::new("disk");
    let megabytes = |count: u32| format!("head -c {count}000000 /dev/zero");
    class.add("one.sh", after(&format!("{} > big", megabytes(6))));
    class.add("several.sh", after(&format!("for i in 1 2 3; do {} > $i; done", megabytes(2))));
    class.add("empty.sh", after("for i in $(seq 1500); do : > $i; done"));
    let mut names = vec!["one.sh", "several.sh", "empty.sh"];
    if cfg!(target_os = "linux") {
        let write = format!("{0} >&3; {0} >&4; sleep 2", megabytes(3));
        class.add("nameless.sh", after(&format!("exec 3> a 4> b; rm a b; {write}")));
        names.push("nameless.sh");
    }
    let reason = "wrote more than 4 MiB, which is the limit of --disk";
    let reasons: Vec<(&str, &str)> = names.into_iter().map(|name| (name, reason)).collect();
    assert_limited(&class, "--disk 4", &reasons, &["--unconfined", ""]);
}

#[test]
fn a_folder_too_deep_to_measure_is_over_the_limit_and_is_removed() {
    if !has(&["python3"], "deep folders") {
        return;
    }
    let class = Class::new("deep");
    let nest = "import os\nfor _ in range(30): os.mkdir(200 * \"d\"); os.chdir(200 * \"d\")\nos.mkdir(\"locked\", 0o300); open(\"locked/file\", \"w\")";
    class.add("deep.sh", after(&format!("python3 -c '{nest}'")));
    assert_limited(&class, "", &[("deep.sh", "--disk")], &["--unconfined"]);
}

#[test]
fn a_build_that_passes_a_limit_leaves_the_score_to_the_teacher() {
    let class = Class::new("large-build");
    class.add("a.sh", sample("life.sh"));
    let flags = format!("{ONE_BOARD} --build \"sh -c 'head -c 3000000 /dev/zero > big'\"");
    let table = class.grade(&format!("{flags} --disk 2")).text();
    assert_eq!(rows(&table), ["a.sh,not-run,,,"]);
    assert_detail(&table, "a.sh", "its build wrote more than 2 MiB");
    assert_eq!(class.rows(&flags), ["a.sh,right,10,,100"]);
}

/// The processes that have this word in their command. Those that have ended have no command.
#[cfg(target_os = "linux")]
fn processes_with(word: &str) -> Vec<String> {
    let all = shell("ps -A -o pid= -o args=").out;
    let lines = all.lines().filter(|line| line.contains(word));
    lines.map(|line| line.split_whitespace().next().unwrap().into()).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_its_submission_or_a_grader_that_is_killed() {
    if !has(&["ps", "setsid"], "programs that stay behind") {
        return;
    }
    // A time that no other process sleeps for.
    let time = format!("100.{}", std::process::id());
    let class = Class::new("survivors");
    let leave = format!(
        "setsid sh -c 'touch left; exec sleep {time}' > /dev/null 2>&1 &\nuntil test -e left; do sleep 0.05; done"
    );
    class.add("a.sh", after(&leave));
    let grade = |flags: &str| {
        class.plain_command("submissions", &format!("{ONE_BOARD} --timeout 60 {flags}"))
    };
    assert_eq!(rows(&run(&mut grade(""), "").text()), ["a.sh,right,10,,100"]);
    assert_eq!(processes_with(&time), [""; 0]);
    run(&mut grade("--unconfined"), "").text();
    let survivors = processes_with(&time);
    assert_eq!(survivors.len(), 1);
    shell(&format!("kill {}", survivors[0])).text();
    eventually(|| processes_with(&time).is_empty());

    class.add("a.sh", format!("{leave}; sleep {time}"));
    let mut grader = grade("").spawn().unwrap();
    eventually(|| processes_with(&time).len() == 2);
    grader.kill().unwrap();
    grader.wait().unwrap();
    eventually(|| processes_with(&time).is_empty());
    eventually(|| class.top.join("tmp").read_dir().unwrap().count() == 0);
}

/// On Linux the grader adopts every orphan, just as it does when it is process 1.
#[test]
fn children_that_end_before_their_program_cost_no_marks() {
    let class = Class::new("orphans");
    for index in 0..12 {
        class.add(&format!("{index}.sh"), after("(true &); (sleep 60 &); sleep 60 &"));
    }
    assert!(class.rows("--timeout 60").iter().all(|row| row.ends_with("right,10,,100")));
}

#[test]
fn only_a_programs_own_time_counts() {
    if !has(&["cc"], "programs that compute") {
        return;
    }
    let class = Class::new("load");
    let log = class.top.join("log");
    let note = format!("FILE *log = fopen({log:?}, \"a\"); fputc(1, log); fclose(log)");
    let work = format!("{note}; while (clock() < 0.3 * CLOCKS_PER_SEC)");
    // They all share the cores, so each takes several times as long as it computes.
    let crowd = 8 * std::thread::available_parallelism().unwrap().get().min(16);
    for index in 0..crowd {
        class.add(&format!("{index}.c"), "#include <time.h>\n".to_string() + &c_after(&work));
    }
    class.add("endless.c", c_after("for (;;)"));
    class.add("naps.sh", after("sleep 0.8"));
    let flags = format!("{ONE_BOARD} --timeout 0.5 --threads {crowd} --unconfined");
    let table = run(&mut class.plain_command("submissions", &flags), "").text();
    assert_eq!(
        rows(&table).iter().filter(|row| row.ends_with(",100")).count(),
        crowd + 1,
        "{table}"
    );
    assert_detail(&table, "endless.c", "computed for 0.5 s without a new round");
    assert_eq!(log.metadata().unwrap().len(), crowd as u64, "some were run twice");
}

#[test]
fn a_timeout_is_tried_again_alone() {
    let class = Class::new("second-try");
    let [id, tried] = ["id", "tried"].map(|name| class.path(name));
    let is_alone = format!("! kill -0 $(cat {id}) 2> /dev/null");
    class.add(
        "a.sh",
        after(&format!("test -e {tried} && {is_alone} || {{ touch {tried}; sleep 600; }}")),
    );
    class.add("b.sh", format!("echo $$ > {id}; {}", slowly(0.4)));
    class.add("c.sh", "sleep 600");
    let flags = format!("{ONE_BOARD} --timeout 0.5 --threads 3 --unconfined");
    let table = run(&mut class.plain_command("submissions", &flags), "").text();
    assert_eq!(rows(&table), ["a.sh,right,10,,100", "b.sh,right,10,,100", "c.sh,timeout,,,0"]);
    assert_detail(&table, "c.sh", "waited for 1.5 s without a new round");
}
