// A decanter and a glass of red wine, ray-marched with refraction and absorption.
// To write a shader of your own for tools/quickstart, keep the constant buffer and the signature of main().

cbuffer Inputs : register(b0)
{
    float2 resolution; // In pixels.
    float time; // In seconds.
};

static const float3 sun = normalize(float3(-0.55, 0.62, -0.55));
static const float3 decanter_place = float3(-0.55, 0, 0);
static const float3 goblet_place = float3(1.15, 0, 0.5);
static const float3 wine_absorption = float3(0.55, 5.5, 3.6);
static const float refractive_index = 1.38;
static const float wall = 0.014;

struct Distances
{
    float solid; // To glass or wine, which bend light alike.
    float wine;
};

float smooth_min(float a, float b, float blend)
{
    float h = saturate(1 - abs(a - b) / blend);
    return min(a, b) - h * h * blend / 4;
}

float ellipse(float2 p, float2 radii)
{
    return (length(p / radii) - 1) * min(radii.x, radii.y);
}

// Both vessels are outlines turned about the vertical: x is the radius and y the height.
float2 turn(float3 p)
{
    return float2(length(p.xz), p.y);
}

Distances vessel(float outline, float height, float rim, float level)
{
    Distances d;
    d.wine = max(outline + wall, height - level);
    d.solid = min(max(abs(outline) - wall, height - rim), max(outline, height - level));
    return d;
}

Distances scene(float3 p)
{
    float2 q = turn(p - decanter_place);
    float flare = max(q.y - 1.45, 0);
    float neck = max((q.x - 0.17 - 0.3 * flare * flare) * 0.9, 0.5 - q.y);
    float body = smooth_min(ellipse(q - float2(0, 0.42), float2(0.92, 0.46)), neck, 0.55);
    Distances decanter = vessel(max(body, 0.03 - q.y), q.y, 2.12 + 0.35 * (p.x - decanter_place.x), 0.56);

    q = turn(p - goblet_place);
    Distances goblet = vessel(ellipse(q - float2(0, 1.1), float2(0.36, 0.46)), q.y, 1.42, 1.04);
    float stem = length(float2(q.x, q.y - clamp(q.y, 0.04, 0.62))) - 0.022;
    float foot = length(float2(max(q.x - 0.28, 0), q.y - 0.02)) - 0.012;
    goblet.solid = smooth_min(goblet.solid, smooth_min(stem, foot, 0.14), 0.07);

    Distances d = {min(decanter.solid, goblet.solid), min(decanter.wine, goblet.wine)};
    return d;
}

float3 normal_at(float3 p)
{
    float3 sum = 0;
    [loop] for (uint i = 0; i < 4; ++i)
    {
        float3 corner = float3(i & 1, i >> 1, (i ^ (i >> 1)) & 1) * 2 - 1;
        sum += corner * scene(p + 0.001 * corner).solid;
    }
    return normalize(sum);
}

// A dim room with a window of several panes.
float3 room(float3 direction)
{
    float3 colour = lerp(float3(0.012, 0.014, 0.025), float3(0.5, 0.42, 0.34), saturate(direction.y * 1.2));
    float2 pane = float2(atan2(direction.x, direction.z) + 1.3, direction.y - 0.45);
    float2 lit = smoothstep(0.01, 0.02, abs(pane)) * smoothstep(0, 0.03, float2(0.35, 0.25) - abs(pane));
    float lamp = pow(saturate(dot(direction, sun * float3(-1, 1, -1))), 24);
    return colour + float3(16, 15, 13) * lit.x * lit.y + 3 * lamp;
}

// Sunlight that reaches p: glass dims it most at its edges, and wine turns it red.
float3 sunlight(float3 p)
{
    float glass = 1, wine = 0;
    [loop] for (float t = 0.02; t < 3.6; t += 0.06)
    {
        Distances d = scene(p + t * sun);
        float blur = 0.04 + 0.03 * t;
        glass *= 1 - 0.17 * smoothstep(0, 1, 1 - abs(d.solid) / blur);
        wine += 0.06 * saturate(0.5 - d.wine / blur);
    }
    return glass * exp(-wine * wine_absorption) * (1 + 3 * wine * wine);
}

float3 table(float3 p, float3 direction)
{
    float2 uv = mul(float2x2(0.8, -0.6, 0.6, 0.8), p.xz) * 1.1;
    float2 stripe = smoothstep(-0.03, 0.03, sin(uv * 6.2832));
    float3 cloth = lerp(float3(0.85, 0.8, 0.7), float3(0.3, 0.36, 0.42), (stripe.x + stripe.y) / 2);
    float3 colour = cloth * (float3(0.1, 0.1, 0.13) + float3(1.25, 1.05, 0.8) * sunlight(p));
    return lerp(room(direction), colour, exp(-0.09 * dot(p.xz, p.xz)));
}

float3 trace(float3 p, float3 direction)
{
    float3 colour = 0, carried = 1;
    float side = 1; // -1 inside glass or wine.

    [loop] for (int count = 0; count < 260 && p.y > 0 && dot(p, p) < 50; ++count)
    {
        Distances d = scene(p);
        float distance = d.solid * side;
        if (distance > 0.0005)
        {
            if (d.wine < 0)
                carried *= exp(-distance * wine_absorption);
            p += distance * direction;
            continue;
        }

        float3 normal = normal_at(p) * side;
        float3 mirrored = reflect(direction, normal);
        float3 bent = refract(direction, normal, side > 0 ? 1 / refractive_index : refractive_index);
        if (any(bent))
        {
            float fresnel = 0.03 + 0.97 * pow(saturate(1 + dot(normal, side > 0 ? direction : bent)), 5);
            colour += carried * fresnel * room(mirrored);
            carried *= 1 - fresnel;
            direction = bent;
            side = -side;
            p -= 0.002 * normal;
        }
        else
        {
            direction = mirrored;
            p += 0.002 * normal;
        }
    }

    float3 behind = room(direction);
    if (direction.y < 0)
        behind = table(p - direction * p.y / direction.y, direction);
    return colour + carried * behind;
}

// "position" counts pixels and "uv" runs from 0 to 1, both from the top left corner.
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    float3 eye = float3(5.6 * sin(0.3 * time), 2.5, 5.6 * cos(0.3 * time));
    float3 forward = normalize(float3(0.15, 0.8, 0) - eye);
    float3 right = normalize(cross(forward, float3(0, 1, 0)));
    float3x3 camera = {right, cross(forward, right), forward};

    float3 colour = 0;
    [loop] for (uint i = 0; i < 4; ++i)
    {
        float2 pixel = position.xy + float2(i & 1, i >> 1) / 2 - 0.25;
        float3 direction = normalize(mul(float3(pixel - resolution / 2, 1.85 * resolution.y), camera));
        colour += 1 - exp(-1.6 * trace(eye, direction));
    }
    colour *= (1 - 0.9 * dot(uv - 0.5, uv - 0.5)) / 4;
    return float4(pow(saturate(colour), 1 / 2.2), 1);
}
