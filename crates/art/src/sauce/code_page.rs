//! The character sets that a SAUCE record can name.

use runegrid_core::cp437;
use yore::code_pages;

/// The first code in which the pages differ from each other.
const UPPER_HALF: u8 = 0x80;
const DELETE: u8 = 0x7f;

/// The character that each byte of a piece of art shows as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CodePage {
    characters: [char; 256],
}

impl CodePage {
    pub(crate) fn cp437() -> Self {
        Self { characters: std::array::from_fn(|code| cp437::to_char(code as u8)) }
    }

    /// The page that ends the name of an IBM font, such as the `850` of "IBM VGA 850", in capitals.
    pub(super) fn named(name: &str) -> Option<Self> {
        let page = match name {
            "437" => Self::cp437(),
            "737" => Self::decoded_by(&code_pages::CP737),
            "819" => Self::latin_1(),
            "850" => Self::decoded_by(&code_pages::CP850),
            "852" => Self::decoded_by(&code_pages::CP852),
            "855" => Self::decoded_by(&code_pages::CP855),
            "857" => Self::decoded_by(&code_pages::CP857),
            "858" => Self::decoded_by(&code_pages::CP850).with(0xd5, "€"),
            "860" => Self::decoded_by(&code_pages::CP860),
            "861" => Self::decoded_by(&code_pages::CP861),
            "862" => Self::decoded_by(&code_pages::CP862),
            "863" => Self::decoded_by(&code_pages::CP863),
            "864" => Self::decoded_by(&code_pages::CP864),
            "865" => Self::decoded_by(&code_pages::CP865),
            "866" => Self::decoded_by(&code_pages::CP866),
            "869" => Self::decoded_by(&code_pages::CP869),
            "872" => Self::decoded_by(&code_pages::CP855).with(0xcf, "€"),
            // `yore` lacks these, so each is given by how it differs from page 437.
            "720" => Self::cp437().with(UPPER_HALF, CP720_FROM_80).with(0xe0, CP720_FROM_E0),
            "775" => Self::cp437().with(UPPER_HALF, CP775),
            "KAM" | "867" | "895" => Self::cp437().with(UPPER_HALF, KAMENICKY),
            "MAZ" | "667" | "790" => Self::cp437().with(UPPER_HALF, MAZOVIA),
            "MIK" => Self::cp437().with(UPPER_HALF, MIK),
            _ => return None,
        };
        Some(page)
    }

    /// Latin-1, with no glyphs for the control codes but a pattern for Delete.
    pub(super) fn amiga() -> Self {
        Self::latin_1().with(0, &" ".repeat(32)).with(DELETE, "▒")
    }

    fn latin_1() -> Self {
        let upper_half: String = (UPPER_HALF..=u8::MAX).map(char::from).collect();
        Self::cp437().with(UPPER_HALF, &upper_half)
    }

    fn decoded_by(page: &impl yore::CodePage) -> Self {
        let upper_half: Vec<u8> = (UPPER_HALF..=u8::MAX).collect();
        Self::cp437().with(UPPER_HALF, &page.decode_lossy(&upper_half))
    }

    /// The page with `characters` at the codes from `first` on.
    fn with(mut self, first: u8, characters: &str) -> Self {
        for (slot, character) in self.characters[usize::from(first)..].iter_mut().zip(characters.chars()) {
            // Each code fills one cell, so it needs a character that does.
            *slot = match character {
                '\u{ad}' => '-',
                char::REPLACEMENT_CHARACTER => ' ',
                _ if character.is_control() => ' ',
                _ => character,
            };
        }
        self
    }

    pub(crate) fn character(&self, code: u8) -> char {
        self.characters[usize::from(code)]
    }

    /// The code of `character`. If it has several, the one in ASCII is preferred.
    pub(crate) fn code(&self, character: char) -> Option<u8> {
        if (' '..='~').contains(&character) {
            return Some(character as u8);
        }
        self.characters.iter().position(|&known| known == character).map(|code| code as u8)
    }
}

/// Arabic. Its vowel marks are in their spacing forms, since each fills a cell.
const CP720_FROM_80: &str = "  éâ à çêëèïî    \u{fe7c}\u{fe7e}ô¤ـûùءآأؤ£إئابةتثجحخدذرزسشص";
const CP720_FROM_E0: &str = "ضطظعغفµقكلمنهوىي≡\u{fe70}\u{fe72}\u{fe74}\u{fe76}\u{fe78}\u{fe7a}";
/// Baltic.
const CP775: &str = concat!(
    "ĆüéāäģåćłēŖŗīŹÄÅÉæÆōöĢ¢ŚśÖÜø£Ø×¤ĀĪóŻżź”¦©®¬½¼Ł«»░▒▓│┤ĄČĘĖ╣║╗╝ĮŠ┐",
    "└┴┬├─┼ŲŪ╚╔╩╦╠═╬Žąčęėįšųūž┘┌█▄▌▐▀ÓßŌŃõÕµńĶķĻļņĒŅ’\u{ad}±“¾¶§÷„°∙·¹³²",
);
/// Czech and Slovak.
const KAMENICKY: &str = "ČüéďäĎŤčěĚĹÍľĺÄÁÉžŽôöÓůÚýÖÜŠĽÝŘťáíóúňŇŮÔšřŕŔ¼§";
/// Polish.
const MAZOVIA: &str = "ÇüéâäàąçêëèïîćÄĄĘęłôöĆûùŚÖÜ¢Ł¥śƒŹŻóÓńŃźż";
/// Bulgarian.
const MIK: &str =
    concat!("АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзийклмнопрстуфхцчшщъыьэюя", "└┴┬├─┼╣║╚╔╩╦╠═╬┐░▒▓│┤№§╗╝",);
