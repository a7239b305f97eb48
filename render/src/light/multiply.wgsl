// The map holds half of the light. Multiply blending scales what is under it by `rgb + 1 - alpha`,
// so a lower alpha lets that pass 1.
fn material(in: Fragment) -> vec4f {
    let light = in.color.rgb * (255.0 / 128.0);
    let spare = saturate(max(light.r, max(light.g, light.b)) - 1.0);
    return vec4(light - spare, 1.0 - spare);
}
