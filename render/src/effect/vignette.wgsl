fn material(in: Fragment, color: vec4f, start: f32) -> vec4f {
    let share = smoothstep(start, 1.0, length(in.uv - 0.5) * sqrt(2.0)) * color.a;
    return vec4(mix(in.color.rgb, color.rgb, share), in.color.a);
}
