use runegrid_core::Embedded;
use runegrid_tiles::{Map, MapError};

/// Loads a map that declares the encoding `label`, and whose class is these bytes.
fn load_declared(label: &str, class: &[u8]) -> Result<Map, MapError> {
    let start = format!(
        "<?xml version='1.0' encoding = '{label}'?>\n<map width='1' height='1' tilewidth='2' tileheight='2' class='"
    );
    let file = [start.as_bytes(), class, b"'/>"].concat();
    Map::load(&Embedded::new().with("a.tmx", file), "a.tmx")
}

#[test]
fn a_file_is_read_in_the_encoding_that_it_declares() {
    let cases: [(&str, &[u8], &str); 5] = [
        ("ISO-8859-1", b"caf\xe9", "café"),
        ("windows-1251", b"\xe4\xee\xec", "дом"),
        ("Shift_JIS", b"\x8f\xe9", "城"),
        ("utf-8", "café".as_bytes(), "café"),
        ("UTF-16", "café".as_bytes(), "café"),
    ];
    for (label, bytes, text) in cases {
        assert_eq!(load_declared(label, bytes).unwrap().class, text, "{label}");
    }
}

#[test]
fn an_unknown_encoding_does_not_matter_to_plain_text() {
    assert_eq!(load_declared("IBM437", b"cave").unwrap().class, "cave");
}

#[test]
fn an_unknown_encoding_is_refused() {
    let error = load_declared("klingon", b"caf\xe9").unwrap_err();
    assert_eq!(error.to_string(), r#"a.tmx:1:1: it declares the encoding "klingon", which is unknown"#);
}
