fn material(in: Fragment, progress: f32, before: Texture, color: vec4f, direction: vec2f) -> vec4f {
    let old = sample(before, in.uv);
    let span = abs(direction.x) + abs(direction.y);
    if span > 0.0 {
        let along = dot(in.uv - 0.5, direction) / span + 0.5;
        return mix(old, in.color, saturate((smoothstep(0.0, 1.0, progress) * 1.02 - along) / 0.02));
    }
    if color.a > 0.0 {
        return mix(color, select(old, in.color, progress > 0.5), smoothstep(0.0, 1.0, abs(progress * 2.0 - 1.0)));
    }
    return mix(old, in.color, progress);
}
