fn material(in: Fragment, time: f32) -> vec4f {
    return vec4(0.75 + 0.25 * cos(in.uv.x * 6.0 - time * 2.0 + vec3(0.0, 2.1, 4.2)), in.color.a);
}
