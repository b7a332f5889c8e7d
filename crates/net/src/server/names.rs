//! Giving each player a name that nobody could mistake for another's.

use runegrid_core::text::{single_line, width};
use unicode_security::skeleton;

use crate::peer::{Peer, PeerId, SERVER_NAME};

const MAX_NAME_LENGTH: usize = 20;

/// Names the player with this `id`, who would like to be called `wanted`. If that looks like the name of one of the `others`,
/// of the server or of an unnamed player, `#` and the id are appended.
pub(super) fn name_player<'a>(id: PeerId, wanted: &str, mut others: impl Iterator<Item = &'a Peer>) -> Peer {
    let name = clean(wanted);
    let key = lookalike_key(&name);
    if key.is_empty() {
        return Peer::unnamed(id);
    }

    let is_reserved = key == lookalike_key(SERVER_NAME) || key.starts_with("PLAYER");
    let is_taken = others.any(|other| lookalike_key(&other.name) == key);
    if is_reserved || is_taken { Peer { id, name: format!("{name} #{id}") } } else { Peer { id, name } }
}

fn clean(name: &str) -> String {
    // A colon would let a name pass for the start of somebody else's line, and a `#` would let it pass for a name with an id
    // appended.
    let name = single_line(&name.replace([':', '#'], " "), MAX_NAME_LENGTH);
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ")
}

/// Returns a key that is the same for names that are easily confused. It ignores case, punctuation and invisible characters,
/// and treats letters that look alike as equal.
fn lookalike_key(name: &str) -> String {
    let is_visible = |character: &char| character.is_alphanumeric() && width(&character.to_string()) > 0;
    let capitals: String = name.chars().filter(is_visible).flat_map(char::to_uppercase).collect();
    // `skeleton` turns a capital I into a small L, so its result is made upper case again.
    skeleton(&capitals).collect::<String>().to_uppercase()
}
