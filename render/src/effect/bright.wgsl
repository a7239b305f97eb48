// What is brighter than the threshold, which comes in over a fifth of the range.
fn material(in: Fragment, threshold: f32, gain: f32) -> vec4f {
    let color = premultiplied(own_texture, in.uv).rgb;
    let brightest = max(color.r, max(color.g, color.b));
    let share = select(saturate((brightest - threshold) / clamp(1.0 - threshold, 0.01, 0.2)), 1.0, threshold <= 0.0);
    return vec4(color * share * gain, 1.0);
}
