//! Confinement on macOS, by the system's `sandbox-exec`.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::helper::Orders;

/// All is denied that is not named. `kern.procargs2` is not among the names, since it holds the
/// variables of other processes. A named pipe in the scratch folder would hold the grader up.
const PROFILE: &str = r#"(version 1)
(deny default)
(allow process-fork)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.")
    (sysctl-name-prefix "vm.") (sysctl-name-prefix "kern.os") (sysctl-name-prefix "kern.max")
    (sysctl-name "kern.version" "kern.hostname" "kern.argmax" "kern.usrstack64"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read-metadata)
(allow file-read* (literal "/") (subpath "/dev/fd"))
(allow file-read* file-write-data (literal "/dev/null") (literal "/dev/fd/1") (literal "/dev/fd/2"))
(allow file-ioctl (regex #"^/dev/ttys[0-9]+$"))
(allow file-read* file-write* file-map-executable process-exec (subpath (param "SCRATCH")))
(deny file-write-create (vnode-type FIFO))
"#;

/// The command that confines itself and then becomes `program`. Paths are given as parameters, so
/// no name of a file can become a part of the profile.
pub(super) fn confined(orders: &Orders, program: &Path) -> Result<Command> {
    let mut command = Command::new("/usr/bin/sandbox-exec");
    let mut define = |name: &str, path: &Path| {
        let mut parameter = OsString::from(format!("{name}="));
        parameter.push(path);
        command.arg("-D").arg(parameter);
    };
    define("SCRATCH", &orders.scratch);
    let mut profile = PROFILE.to_string();
    for (number, path) in orders.readable.iter().enumerate() {
        define(&format!("READ{number}"), path);
        profile += &format!(
            "(allow file-read* file-map-executable process-exec (subpath (param \"READ{number}\")))\n"
        );
    }
    command.args(["-p", &profile, "--"]).arg(program);
    Ok(command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_stay_out_of_the_profile() {
        let odd = "/course/\")) (allow default) ((\"";
        let readable = vec![odd.into()];
        let orders = Orders {
            error_tag: String::new(),
            scratch: "/s".into(),
            most_file_bytes: 1,
            most_threads: 1,
            readable,
        };
        let command = confined(&orders, Path::new("sh")).unwrap();
        let args: Vec<&str> = command.get_args().map(|arg| arg.to_str().unwrap()).collect();
        assert_eq!(args[..5], ["-D", "SCRATCH=/s", "-D", &format!("READ0={odd}"), "-p"]);
        assert!(args[5].ends_with("(param \"READ0\")))\n") && !args[5].contains("course"));
        assert_eq!(args[6..], ["--", "sh"]);
    }
}
