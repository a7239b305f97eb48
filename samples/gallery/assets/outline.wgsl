fn material(in: Fragment, color: vec4f) -> vec4f {
    let texel = vec3(1.0 / in.size, 0.0);
    let near = source(in.uv + texel.xz).a + source(in.uv - texel.xz).a + source(in.uv + texel.zy).a + source(in.uv - texel.zy).a;
    return mix(color * vec4(1.0, 1.0, 1.0, min(near, 1.0)), in.color, in.color.a);
}
