fn material(in: Fragment, amounts: vec3f, tint: vec3f, strip: Texture) -> vec4f {
    let contrasted = (in.color.rgb * amounts.x - 0.5) * amounts.y + 0.5;
    var color = saturate(mix(vec3(dot(contrasted, vec3(0.2126, 0.7152, 0.0722))), contrasted, amounts.z)) * tint;
    let size = texture_size(strip);
    if size.x > 0.0 {
        let filtered = Texture(strip.area, strip.slot, false);
        let place = color * (size.y - 1.0);
        let texel = place.rg + 0.5 + vec2(floor(place.b) * size.y, 0.0);
        color = mix(sample(filtered, texel / size), sample(filtered, (texel + vec2(size.y, 0.0)) / size), fract(place.b)).rgb;
    }
    return vec4(color, in.color.a);
}
