//! Why a game has ended, other than by its player quitting.

/// Why a game has ended. The message is shown to the player, and logged.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum EndReason {
    #[error("the connection was closed")]
    ConnectionClosed,
    #[error("the connection was lost")]
    ConnectionLost,
    #[error("too much was typed")]
    InputFlood,
    #[error("nothing was typed for too long")]
    Idle,
    #[error("the screen was not read")]
    OutputStalled,
    #[error("this key may no longer play here")]
    KeyRevoked,
    #[error("this key is playing elsewhere now")]
    SavesTakenOver,
    #[error("the server has stopped")]
    ServerStopped,
    #[error("the game could not be saved")]
    SaveFailed,
    #[error("the game has failed")]
    GameFailed,
    #[error("the game has crashed")]
    GamePanicked,
}

impl EndReason {
    /// Whether the player's terminal can still be sent a query, and its answer heard.
    pub(crate) fn can_reach_terminal(self) -> bool {
        !matches!(
            self,
            Self::ConnectionClosed | Self::ConnectionLost | Self::InputFlood | Self::OutputStalled
        )
    }
}
