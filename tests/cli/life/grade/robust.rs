//! Programs that never end, crash or flood, and a teacher who gives up.

use super::*;

#[test]
fn an_endless_program_is_stopped_and_judged() {
    if !has(&["cc"], "endless programs") {
        return;
    }
    let class = Class::new("endless");
    let endless = "ROUNDS 2000000000";
    class.add("asks.c", c_program(&["AT_THE_END for (;;) printf(\"Again (y/n)? \")"]));
    class.add("fast.c", c_program(&[endless]));
    class.add("faulty.c", c_program(&[endless, "IN_PLACE"]));
    class.add("hangs.c", c_program(&["AT_THE_END pause()"]));
    class.add("late-fault.c", c_program(&[endless, "EACH_ROUND board[9][9] ^= round == 12"]));
    class.add("sleeps.c", c_program(&[endless, "EACH_ROUND usleep(20000); system(\"clear\")"]));
    class.add(
        "stuck.c",
        c_program(&[endless])
            .replace("        play();", "")
            .replace("printf(\"Generation %d\\n\", round)", "puts(\"Next\")"),
    );
    class.add("wipes.c", c_program(&[endless, "EACH_ROUND memset(board, 0, sizeof board)"]));
    let expected = [
        "asks.c,right,10,,100",
        "fast.c,right,10,,100",
        "faulty.c,wrong,1,in-place,0",
        "hangs.c,right,10,,100",
        "late-fault.c,right,10,,100",
        "sleeps.c,right,10,,100",
        "stuck.c,wrong,1,never-advances,0",
        "wipes.c,wrong,2,,0",
    ];
    assert_eq!(class.rows("--timeout 60 --threads 4"), expected);
    assert_eq!(
        class.rows("--timeout 60 --threads 4 --rounds 10 --board examples/mistakes.board"),
        expected
    );
}

#[test]
fn the_same_rounds_count_however_a_program_ends() {
    let class = Class::new("later-rounds");
    let wrong_from_21 = "life -g 20 --no-stats; echo 'Game of Life: round 21'; yes '********************' | head -n 20";
    class.add("ends.sh", wrong_from_21).add("goes-on.sh", format!("{wrong_from_21}; sleep 600"));
    class.add("quits.sh", "life -g 1; exit 1").add("short.sh", "life -g 1");
    let flags = "--board examples/mistakes.board --timeout 60";
    let expected = [
        "ends.sh,right,10,,100",
        "goes-on.sh,right,10,,100",
        "quits.sh,crash,1,,10",
        "short.sh,right,1,,100",
    ];
    assert_eq!(class.rows(flags), expected);
}

#[test]
fn frames_before_a_crash_or_a_hang_are_not_lost() {
    if !has(&["cc"], "programs that crash") {
        return;
    }
    let class = Class::new("failures");
    class.add("crashes.c", c_program(&["ROUNDS 3", "AT_THE_END *(volatile int *)0 = 1"]));
    class.add(
        "floods.c",
        c_program(&["ROUNDS 2", "AT_THE_END for (;;) puts(\"Please answer y or n.\")"]),
    );
    class.add("hangs.c", c_program(&["ROUNDS 4", "AT_THE_END pause()"]));
    class.add("leaps.sh", "life -g 1 | sed 's/round 1$/round 999999999999999/'");
    class.add("mute.sh", "exec >&- 2>&-; sleep 600");
    class.add("shouts.sh", "yes oh >&2");
    class.add("throws.sh", "echo 'ValueError: no' >&2; echo '  at line 3' >&2; exit 3");
    let table =
        class.grade("--board examples/mistakes.board --rounds 10 --timeout 1 --threads 4").text();
    let expected = [
        "crashes.c,crash,3,,30",
        "floods.c,endless-output,2,,20",
        "hangs.c,timeout,4,,40",
        "leaps.sh,unreadable,,,",
        "mute.sh,timeout,,,0",
        "shouts.sh,timeout,,,0",
        "throws.sh,crash,,,0",
    ];
    assert_eq!(rows(&table), expected);
    assert_detail(
        &table,
        "crashes.c",
        "signal 11 (segmentation fault); its output until then is incomplete",
    );
    assert_detail(&table, "leaps.sh", "too far apart");
    assert_detail(&table, "throws.sh", "exit code 3 (ValueError: no)");
}

#[test]
fn a_slow_program_has_time_as_long_as_it_shows_new_rounds() {
    let class = Class::new("slow");
    class.add("slow.sh", slowly(0.6));
    assert_eq!(
        class.rows("--board examples/mistakes.board --rounds 10 --timeout 1"),
        ["slow.sh,right,10,,100"]
    );
}

/// A process that nobody has waited for yet is listed with the state Z.
fn is_running(pid: &str) -> bool {
    let state = shell(&format!("ps -o stat= -p {pid}")).out;
    !state.trim().is_empty() && !state.contains('Z')
}

#[test]
fn no_program_outlives_the_grader() {
    if !has(&["ps"], "with a signal") {
        return;
    }
    for ending in ["INT", "TERM", "HUP", "timeout", "exit"] {
        let class = Class::new("signals");
        let pids = class.path("pids");
        let last = if ending == "exit" { "true" } else { "wait" };
        let program = format!("trap '' INT TERM HUP; sleep 600 & echo $$ $! >> {pids}; {last}");
        class.add("a.sh", &program).add("b.sh", &program);
        let seconds = if ending == "timeout" { 0.5 } else { 600.0 };
        let flags = format!("{ONE_BOARD} --threads 2 --timeout {seconds} --unconfined");
        let grader = class.command("submissions", &flags).spawn().unwrap();
        let listed = || fs::read_to_string(class.top.join("pids")).unwrap_or_default();
        eventually(|| listed().lines().count() >= 2);
        let is_signal = !["timeout", "exit"].contains(&ending);
        if is_signal {
            assert!(listed().split_whitespace().all(is_running));
            shell(&format!("kill -{ending} {}", grader.id())).text();
        }
        let output = grader.wait_with_output().unwrap();
        let rows = String::from_utf8(output.stdout).unwrap().matches(".sh").count();
        assert_eq!(
            (output.status.code(), rows),
            if is_signal { (Some(130), 0) } else { (Some(0), 2) }
        );
        eventually(|| !listed().split_whitespace().any(is_running));
        assert_eq!(class.top.join("tmp").read_dir().unwrap().count(), 0, "{ending}");
    }
}

#[test]
fn programs_run_together_and_rows_keep_their_order() {
    let class = Class::new("order");
    let sign = class.path("sign");
    class.add("a.sh", format!("until test -e {sign}; do sleep 0.05; done; {RIGHT}"));
    class.add("b.sh", RIGHT).add("c.sh", format!("{RIGHT}; touch {sign}"));
    assert_eq!(
        class.rows(&format!("{ONE_BOARD} --threads 2 --timeout 60 --unconfined")),
        ["a.sh,right,10,,100", "b.sh,right,10,,100", "c.sh,right,10,,100"]
    );
}

#[test]
fn a_terminal_shows_progress_and_a_program_cannot_reach_it() {
    let class = Class::new("terminal");
    let sign = class.path("sign");
    class.add(
        "a.sh",
        format!("echo Boo > /dev/tty; until test -e {sign}; do sleep 0.05; done; {RIGHT}"),
    );
    class.add("b.sh", RIGHT);
    let grade = format!(
        "life grade {} {ONE_BOARD} --threads 2 --timeout 60 --allow {LIFE}",
        class.path("submissions")
    );
    let line = format!("sh -c \"(read key < /dev/tty; touch {sign}) & {grade}\"");
    let screen = crate::terminal::typed("24 80", &line, &["Graded 1 of 2", "\n"]);
    assert!(screen.contains("2 submissions: 2 right") && !screen.contains("Boo"), "{screen}");
}
