fn material(in: Fragment, amount: f32) -> vec4f {
    return vec4(mix(in.color.rgb, vec3(1.0), amount), in.color.a);
}
