//! Text with markup, in both of its syntaxes.

use runegrid::prelude::*;

use crate::support::check_printable;

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let source = str::from_utf8(input)?;
    let parser = Markup::new().variable("hero", "Ada");
    for text in [parser.parse(source), Markup::bbcode().parse(source)] {
        let mut cells = Surface::new((9, 4));
        cells.print_wrapped(cells.area(), &text, Align::Center);
        cells.bake_effects(cells.area());
        check_printable(&cells);
    }
    let _text = parser.parse_strict(source)?;
    Ok(())
}

pub fn seeds() -> Vec<Vec<u8>> {
    vec![
        "[c:r f:gold:w]a b[c:r b:x,0,x]c[c:u 1:f][c:g f:red:#00f8:970:5]勇者 e\u{301}\n[c:u]`[x] $$hero".into(),
        "[c:bold 2]ab[c:m 1:2]cd[c:sg 4:1:9]efgh[c:b 2:0.1]ij[c:ce 1]k[c:d 95:0:rand:2]l[c:dr 95:0:palette9:1]m".into(),
        "[color=theme.red][b]a[/color][upper]ß[/b][bgcolor=1,2,3,4][u]c[/u][/upper][i][s][lower]D".into(),
    ]
}
