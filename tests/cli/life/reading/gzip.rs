//! Gzipped input, and the archives that are refused.

use crate::*;

#[test]
fn a_gzipped_file_keeps_its_name_its_commands_and_its_use_in_spider() {
    let path = scratch("gzip").join("bare.cells.gz");
    std::fs::write(&path, gzipped(b"OOO\n")).unwrap();
    assert_eq!(run(command(LIFE, "--format json").arg(path), "").json()[0]["rows"], Value::Null);
    let dialogue = format!("n\n{BLINKER}run 3\nn\n");
    assert_eq!(life("", gzipped(dialogue.as_bytes())).text(), life("", dialogue).text());
    let chase = file("examples/worked-chase.scenario");
    assert_eq!(spider("", gzipped(&chase)).text(), spider("", chase).text());
}

#[test]
fn damaged_gzip_is_refused_though_the_pattern_ends_before_the_damage() {
    let whole = gzipped(b"3o!\nthe end\n");
    let mut wrong_checksum = whole.clone();
    wrong_checksum[whole.len() - 8] ^= 1;
    for damaged in [&whole[..whole.len() - 1], &wrong_checksum] {
        life("", damaged).refusing(&["gzip", "damaged or cut off"]);
    }
}

#[test]
fn a_bomb_is_refused_at_the_limit() {
    let mebibyte = gzipped(&vec![b'\n'; 1 << 20]);
    life("", mebibyte.repeat(257)).refusing(&["limit of 256 MiB unpacked"]);
}

#[test]
fn other_archives_are_refused_by_name() {
    let mut tar = vec![0; 1024];
    tar[..5].copy_from_slice(b"a.rle");
    tar[257..262].copy_from_slice(b"ustar");
    life("", gzipped(&tar)).refusing(&["tar archive"]);
    life("", gzipped(&gzipped(b"3o!"))).refusing(&["gzip inside gzip"]);
    life("", b"BZh91AY&SY").refusing(&["bzip2"]);
    life("", b"\xFD7zXZ\0").refusing(&["xz"]);
}
