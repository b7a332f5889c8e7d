//! Narrow characters that look like the ambiguous ones. They are chosen from those that common fonts have.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_width::UnicodeWidthChar;

/// What is shown for an ambiguous character that looks like no narrow one.
const UNKNOWN: char = '?';

/// Each character of the first string is replaced with the one at its place in the second.
const PAIRS: [(&str, &str); 21] = [
    // Lines. The dashed ones are the only narrow ones that cross a whole cell.
    ("─┄┈━┅┉═", "╌╌╌╍╍╍╍"),
    ("│┆┊┃┇┋║", "╎╎╎╏╏╏╏"),
    ("╱╲╳", "/\\X"),
    // Arrows.
    ("←↑→↓↔↕↖↗↘↙⇒⇔⇧", "⇠⇡⇢⇣⇹⬍⬉⬈⬊⬋⇨⬄⬆"),
    ("▲△▶▷▼▽◀◁☜☞", "▴▵▸▹▾▿◂◃⇠⇢"),
    // Shapes.
    ("■□▣▤▥▦▧▨▩◆◇◈◢◣◤◥", "▪▫▪░░░░░░♦♢♦▟▙▛▜"),
    ("○◎●◐◑◯☉⊕⊙", "◦◉◉◉◉◦◉◉◉"),
    ("★☆✽※♠♤♡♥♣♧♩♪♬♭♯♀♂", "✶✩✻*♟♙❥❤☘☘♫♫♫b#⚲⚦"),
    // Punctuation.
    ("·•․‧‥…‐–—―‾‖‘’′‵“”″†‡¡¿§¶¤€®™№‰", "⋅∙.⋅⋯⋯--−−¯ǁ''''\"\"\"+ǂ!?SP*ЄRTN%"),
    ("¨´¸˄ˇˉˊˋˍː˘˙˚˛˝˟", "\"',^v¯'`_:ᵕ'ᵒ,\"ˣ"),
    // Mathematics.
    ("°ªº¹²³⁴ⁿ₁₂₃₄℃℉", "ᵒᵃᵒ1234n1234CF"),
    ("±×÷≈≒≠≡≤≥≦≧≪≫∼∽∣∥∕∶", "∓x/≃≃ǂ≣⩽⩾⩽⩾«»~~|ǁ/:"),
    ("√∞∩∪∧∨∟∠∑∏∫∂∈∋∀∃∇⊥", "✓ꝏ⋂⋃^vL<Ʃ⊓ʃdϵ϶ⱯƎ▿⟂"),
    ("¼½¾⅓⅔⅛⅜⅝⅞", "%%%%%%%%%"),
    // Latin letters that are no plain letter with an accent.
    ("ÆæŒœÐðđÞþßĦħıĲĳĸĿŀŉŊŋŦŧɑɡℓ\u{2126}\u{212b}", "ǢǣƐɶĐƌƌƿƿẞHћiYÿқLlnƝƞƮƭagl\u{1b1}Å"),
    // Cyrillic.
    ("абвгдежзийклмнопрстуфхцчшщъыьэюяё", "aƃʙᴦꙣeҗɜᴎӣᴋᴫᴍʜoᴨpcᴛyɸxџҷɯɰѣӹƅӭѥᴙë"),
    ("АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЁ", "AƂBҐꙢEҖӠͶӢKɅMHOԤPCTӮՓXЏҶƜƜѢӸƄӬѤԘË"),
    // Greek.
    ("αβγδεζηθικλμνξοπρστυφχψω", "aϐɣẟɛʒƞɵɩᴋƛµvѯoᴨpơᴛʋɸxѱɷ"),
    ("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "ABҐ∆EZHƟIKɅMN≣OԤPƩTYՓXѰƱ"),
    // Numbers.
    ("①②③④⑤⑥⑦⑧⑨❶❷❸❹❺❻❼❽❾", "123456789123456789"),
    ("ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅰⅱⅲⅳⅴⅵⅶⅷⅸⅹ", "123456789X123456789x"),
];

/// Letters that are sent as a plain letter and a combining accent, which a terminal draws just as well in one column.
const ACCENTED: [(&str, &str, char); 7] = [
    ("àèìòùǜ", "aeiouu", '\u{300}'),
    ("áéíóúńǘ", "aeiounu", '\u{301}'),
    ("ê", "e", '\u{302}'),
    ("āēīōūǖ", "aeiouu", '\u{304}'),
    ("ü", "u", '\u{308}'),
    ("ǎěǐǒǔňǚ", "aeiounu", '\u{30c}'),
    ("ØøŁł", "OoLl", '\u{337}'),
];

#[derive(Clone, Copy)]
pub(super) struct Lookalike {
    pub(super) base: char,
    pub(super) accent: Option<char>,
}

impl Lookalike {
    fn plain(base: char) -> Self {
        Self { base, accent: None }
    }
}

static LOOKALIKES: LazyLock<HashMap<char, Lookalike>> = LazyLock::new(|| {
    let mut lookalikes = HashMap::new();
    for (ambiguous, narrow) in PAIRS {
        lookalikes.extend(ambiguous.chars().zip(narrow.chars().map(Lookalike::plain)));
    }
    for (letters, bases, accent) in ACCENTED {
        for (letter, base) in letters.chars().zip(bases.chars()) {
            lookalikes.insert(letter, Lookalike { base, accent: Some(accent) });
        }
    }
    lookalikes
});

/// What to send in place of `character`, or `None` if that is narrow in every terminal.
pub(super) fn find(character: char) -> Option<Lookalike> {
    if let Some(&lookalike) = LOOKALIKES.get(&character) {
        return Some(lookalike);
    }
    match character {
        // Corners and junctions.
        '┌'..='╋' | '╒'..='╰' => Some(Lookalike::plain('+')),
        // `width_cjk` counts no letter as ambiguous, so the tables must have them all.
        _ if character.width_cjk() == Some(2) => Some(Lookalike::plain(UNKNOWN)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_character_in_the_tables_has_one_replacement() {
        let accented = ACCENTED.map(|(letters, bases, _)| (letters, bases));
        for (ambiguous, narrow) in PAIRS.into_iter().chain(accented) {
            assert_eq!(ambiguous.chars().count(), narrow.chars().count(), "{ambiguous}");
        }
    }
}
