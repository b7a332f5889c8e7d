//! A hidden text field over the game's caret. A browser gives dead keys, input methods and a phone's keyboard to nothing else.

use std::cell::{Cell, RefCell};

use runegrid_core::Bounds;
use wasm_bindgen::JsCast;
use web_sys::{Document, HtmlElement, HtmlTextAreaElement};

use super::dom::set_style;
use crate::caret::Privacy;
use crate::input::Report;
use crate::input::edit::retype;

/// What the field holds at first, so that a phone's Backspace always has something to delete. No keyboard takes line breaks
/// for a part of a word.
const PLAIN_PADDING: &str = "\n\n\n\n";
/// A password field cannot hold a line break.
const SECRET_PADDING: &str = " ";

/// A smaller font would make an iPhone zoom in.
const FIELD_STYLE: &str = "position:fixed;width:1px;margin:0;padding:0;border:0;opacity:0;overflow:hidden;resize:none;\
    white-space:pre;font-size:16px;pointer-events:none";
const PREVIEW_STYLE: &str = "position:fixed;white-space:pre;font-family:monospace;text-decoration:underline;\
    color:#fff;background:#14162a;pointer-events:none";

/// A keyboard must not change what is typed or learn it, since it may be a command.
const FIELD_ATTRIBUTES: [(&str, &str); 6] = [
    ("autocapitalize", "off"),
    ("autocorrect", "off"),
    ("spellcheck", "false"),
    ("tabindex", "-1"),
    ("aria-label", "Text for the game"),
    ("style", FIELD_STYLE),
];
const PLAIN_ATTRIBUTES: [(&str, &str); 1] = [("autocomplete", "off")];
const SECRET_ATTRIBUTES: [(&str, &str); 6] = [
    ("type", "password"),
    // A browser offers to save and to fill a password in spite of "off", but not a code that serves only once.
    ("autocomplete", "one-time-code"),
    // These keep away 1Password, Bitwarden and LastPass.
    ("data-1p-ignore", "true"),
    ("data-bwignore", "true"),
    ("data-lpignore", "true"),
    // Android could otherwise make its Enter key move on to the page's next field.
    ("enterkeyhint", "go"),
];

/// A field is on the page only while the player types in it, so that a game with no secret has no password field.
pub(super) struct TextField {
    /// For a secret this is an `<input>`, which has the same properties for its value and its selection.
    pub(super) element: HtmlTextAreaElement,
    privacy: Privacy,
    body: HtmlElement,
    /// Shows what an input method is still composing, unless it is a secret.
    preview: HtmlElement,
    /// What the field held when the game was last told.
    reported: RefCell<String>,
    is_composing: Cell<bool>,
}

impl TextField {
    /// Returns `None` if the page refuses any step, which only a broken one does.
    pub(super) fn new(document: &Document, privacy: Privacy) -> Option<Self> {
        let (tag, own_attributes) = match privacy {
            Privacy::Plain => ("textarea", PLAIN_ATTRIBUTES.as_slice()),
            Privacy::Secret => ("input", SECRET_ATTRIBUTES.as_slice()),
        };
        let element: HtmlTextAreaElement = document.create_element(tag).ok()?.unchecked_into();
        for (name, value) in FIELD_ATTRIBUTES.iter().chain(own_attributes) {
            element.set_attribute(name, value).ok()?;
        }
        let preview: HtmlElement = document.create_element("span").ok()?.unchecked_into();
        preview.set_attribute("style", PREVIEW_STYLE).ok()?;
        Some(Self {
            element,
            privacy,
            body: document.body()?,
            preview,
            reported: RefCell::default(),
            is_composing: Cell::new(false),
        })
    }

    /// Lays the field over `caret`, which is in the page's pixels, so that an input method's list appears there and a phone
    /// scrolls it clear of its keyboard.
    pub(super) fn show_at(&self, caret: Bounds) {
        let height = format!("{}px", caret.size().y);
        for element in [&*self.element, &self.preview] {
            set_style(element, "left", &format!("{}px", caret.min.x));
            set_style(element, "top", &format!("{}px", caret.min.y));
            set_style(element, "height", &height);
            set_style(element, "line-height", &height);
        }
        if !self.element.is_connected() {
            // This fails only for a node that cannot be the child of an element.
            _ = self.body.append_with_node_2(&self.element, &self.preview);
        }
    }

    /// Takes the field off the page, and forgets its text.
    pub(super) fn close(&self) {
        self.element.remove();
        self.preview.remove();
        self.set_composition(None);
        self.element.set_value("");
        self.reported.take();
    }

    pub(super) fn is_composing(&self) -> bool {
        self.is_composing.get()
    }

    /// Shows the text that is being composed, or with `None` notes that the composing has ended.
    pub(super) fn set_composition(&self, text: Option<&str>) {
        self.is_composing.set(text.is_some());
        if self.privacy == Privacy::Plain {
            self.preview.set_text_content(text);
        }
    }

    /// Forgets what has been typed. Call this when the game's caret may have left it, so that no keyboard corrects it.
    pub(super) fn reset(&self) {
        let padding = self.padding();
        if *self.reported.borrow() != padding {
            self.element.set_value(padding);
            self.reported.replace(padding.to_owned());
        }
    }

    fn padding(&self) -> &'static str {
        match self.privacy {
            Privacy::Plain => PLAIN_PADDING,
            Privacy::Secret => SECRET_PADDING,
        }
    }

    /// Returns what has been typed since the last call. Text that is still being composed is left for later.
    pub(super) fn take_typing(&self) -> Vec<Report> {
        if self.is_composing() {
            return Vec::new();
        }
        let new = self.element.value();
        let old = self.reported.replace(new.clone());

        // A phone can move the field's caret, which the game's does not follow. What is after it has not changed.
        let tail = self.text_after_caret(&new);
        let reports =
            retype(old.strip_suffix(&tail).unwrap_or(&old), new.strip_suffix(&tail).unwrap_or(&new));
        // A secret must not stay in the page. Other text stays if it can, since a Korean keyboard goes on to change its last
        // syllable.
        if self.privacy == Privacy::Secret || !tail.is_empty() || !new.starts_with(self.padding()) {
            self.reset();
        }
        reports
    }

    fn text_after_caret(&self, text: &str) -> String {
        let Ok(Some(caret)) = self.element.selection_end() else { return String::new() };
        let units: Vec<u16> = text.encode_utf16().skip(caret as usize).collect();
        String::from_utf16_lossy(&units)
    }
}

impl Drop for TextField {
    fn drop(&mut self) {
        self.close();
    }
}
