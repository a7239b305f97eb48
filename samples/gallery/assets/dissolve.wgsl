fn material(in: Fragment, amount: f32) -> vec4f {
    let texel = floor(in.uv * in.size);
    let grain = fract(dot(texel, vec2(0.7549, 0.5698)));
    let left = 0.35 * grain + 0.65 * texel.y / in.size.y + 0.15 - amount * 1.15;
    return vec4(mix(vec3(1.0, 0.65, 0.2), in.color.rgb, step(0.15, left)), in.color.a * step(0.0, left));
}
