// Looks each pixel's brightness up in a strip of colours.
fn material(in: Fragment, palette: Texture) -> vec4f {
    let brightness = dot(in.color.rgb, vec3(0.3, 0.6, 0.1));
    return vec4(sample(palette, vec2(brightness, 0.5)).rgb, in.color.a);
}
