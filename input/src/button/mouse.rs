buttons! {
    /// A mouse button.
    MouseButton, "Mouse" {
        Left = 0xA0, Right = 0xA1, Middle = 0xA2, Back = 0xA3, Forward = 0xA4,
    }
}
