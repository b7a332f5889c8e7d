//! The keyboard of each system. Windows needs none, since its console reports releases.

cfg_select! {
    all(feature = "held-keys", target_os = "macos") => {
        mod macos;
        pub(super) use macos::connect;
    }
    all(feature = "held-keys", unix) => {
        mod x11;
        pub(super) use x11::connect;
    }
    _ => {
        pub(super) fn connect() -> std::io::Result<Box<dyn super::keyboard::Keyboard>> {
            Err(std::io::ErrorKind::Unsupported.into())
        }
    }
}

pub(super) const IS_SUPPORTED: bool = cfg!(all(feature = "held-keys", unix));
