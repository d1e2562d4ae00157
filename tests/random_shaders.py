#!/usr/bin/env python3
"""Writes shader tests of random programs, with results that this script computes.

    random_shaders.py FOLDER FIRST_SEED COUNT

The programs mix what the optimiser and the register allocator get wrong: partial writes, swaps, early exits, rolled and
unrolled loops, indexed arrays, stores to buffers, and calls.
Every number is a small integer or wraps, so results are exact.
"""

import operator
import random
import sys
from pathlib import Path

PROGRAMS_PER_FILE = 10
INPUT_SETS = 4
MASK = 0xFFFFFFFF
VECTORS = {"uint": ["a", "b", "c"], "float": ["f", "g"]}
OPERATORS = {
    "uint": {"+": operator.add, "-": operator.sub, "*": operator.mul, "&": operator.and_, "|": operator.or_,
             "^": operator.xor, "<<": lambda x, y: x << (y & 31), ">>": lambda x, y: x >> (y & 31)},
    "float": {"+": operator.add, "-": operator.sub},
}
COMPARISONS = {"<": operator.lt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne, ">": operator.gt}
CONSTANTS = {"uint": [0, 1, 2, 3, 4, 7, 8, 15, 16, 31, 255, 0xFF00, 0xFFFFFFF0], "float": [0, 1, -1, 2, 3, -5]}

# Four vectors each. The last two are buffers in model 5, and otherwise statics.
ARRAYS = ["list[{}]", "list[{}]", "grid[{}]", "records[{}].v", "memory[{}]", "cells[{}].v"]
GLOBALS = ARRAYS[2:]
SIGNED = {"/": lambda x, y: abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1),
          "%": lambda x, y: abs(x) % abs(y) * (1 if x >= 0 else -1), ">>": lambda x, y: x >> (y & 31)}


class Jump(Exception):
    pass


def lanewise(kind, function, *parts):
    def evaluate(state):
        results = [function(*lanes) for lanes in zip(*(part(state) for part in parts))]
        return [value & MASK for value in results] if kind == "uint" else results
    return evaluate


class Program:
    """Each method returns HLSL and a function that does the same to a dictionary of variables."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.functions = []
        self.counters = []
        self.names = 0

    def swizzle(self, count, distinct=False):
        lanes = self.random.sample(range(4), count) if distinct else self.random.choices(range(4), k=count)
        return "".join("xyzw"[lane] for lane in lanes), lanes

    def index(self, is_constant=False):
        if is_constant or self.random.random() < 0.4:
            constant = self.random.randrange(4)
            return str(constant), lambda state: constant
        text, value = self.leaf("uint", 1) if self.random.random() < 0.7 else self.expression("uint", 1, 1)
        return f"({text}) & 3", lambda state: value(state)[0] & 3

    def leaf(self, kind, count):
        choice = self.random.random()
        letters, lanes = self.swizzle(count)
        if choice < 0.2:
            values = self.random.choices(CONSTANTS[kind], k=count if choice < 0.1 else 1) * count
            suffix = "u" if kind == "uint" else ".0"
            return f"{kind}{count}({', '.join(f'{v}{suffix}' for v in values[:count])})", lambda state: values[:count]
        if choice < 0.3 and self.counters:
            name = self.random.choice(self.counters)
            return f"({kind}{count}){name}", lambda state: [state[name]] * count
        if choice < 0.42 and kind == "uint":
            array, (text, index) = self.random.choice(ARRAYS), self.index()
            return f"{array.format(text)}.{letters}", lambda state: [state[array][index(state)][i] for i in lanes]
        name = self.random.choice(VECTORS[kind] + ["input" if kind == "uint" else "real_input"])
        return f"{name}.{letters}", lambda state: [state[name][lane] for lane in lanes]

    def condition(self, count, depth=1):
        kind = self.random.choice(["uint", "float"])
        symbol, function = self.random.choice(list(COMPARISONS.items()))
        (left_text, left), (right_text, right) = (self.expression(kind, count, depth) for _ in range(2))
        if kind == "uint" and self.random.random() < 0.6:
            return f"(({left_text} & 3) {symbol} 1)", lanewise("bool", lambda x: function(x & 3, 1), left)
        if depth and self.random.random() < 0.3:
            text, other = self.condition(count, 0)
            return (f"(!({left_text} {symbol} {right_text}) || {text})",
                    lanewise("bool", lambda x, y, z: not function(x, y) or z, left, right, other))
        return f"({left_text} {symbol} {right_text})", lanewise("bool", function, left, right)

    def float_expression(self, count, depth):
        choice = self.random.randrange(5)
        text, value = self.expression("float", count, depth - 1)
        if choice == 0:
            return f"(-{text})", lanewise("float", operator.neg, value)
        if choice == 1:
            return f"abs({text})", lanewise("float", abs, value)
        if choice == 2:
            return f"saturate({text})", lanewise("float", lambda x: min(max(x, 0), 1), value)
        width = self.random.randint(2, 4) if choice == 3 else count
        (left_text, left), (right_text, right) = self.leaf("float", width), self.leaf("float", width)
        if choice == 3:
            return (f"({text} + dot({left_text}, {right_text}))",
                    lambda state: [x + sum(map(operator.mul, left(state), right(state))) for x in value(state)])
        return (f"({left_text} * {right_text} - {text})",
                lanewise("float", lambda x, y, z: x * y - z, left, right, value))

    def expression(self, kind, count, depth):
        choice = self.random.random()
        if not depth or choice < 0.15:
            return self.leaf(kind, count)
        if choice < 0.3 and count > 1:
            first = self.random.randint(1, count - 1)
            left_text, left = self.expression(kind, first, depth - 1)
            right_text, right = self.expression(kind, count - first, depth - 1)
            return f"{kind}{count}({left_text}, {right_text})", lambda state: left(state) + right(state)
        if choice < 0.6 and kind == "float":
            return self.float_expression(count, depth)
        if choice < 0.36:
            text, value = self.condition(count, depth - 1)
            return f"(uint{count}){text}", lanewise(kind, int, value)
        (left_text, left), (right_text, right) = (self.expression(kind, count, depth - 1) for _ in range(2))
        if choice < 0.44:
            (symbol, function), number = self.random.choice(list(SIGNED.items())), self.random.choice([1, 2, 3, 8, -4])
            return (f"(uint{count})((int{count}){left_text} {symbol} {number})",
                    lanewise(kind, lambda x: function(x - (x >> 31 << 32), number), left))
        if choice > 0.92:
            text, test = self.condition(count, depth - 1)
            return (f"({text} ? {left_text} : {right_text})",
                    lanewise(kind, lambda t, x, y: x if t else y, test, left, right))
        if choice > 0.84:
            function = self.random.choice([min, max])
            return f"{function.__name__}({left_text}, {right_text})", lanewise(kind, function, left, right)
        symbol, function = self.random.choice(list(OPERATORS[kind].items()))
        return f"({left_text} {symbol} {right_text})", lanewise(kind, function, left, right)

    def assignment(self):
        kind, count = self.random.choice(["uint", "uint", "float"]), self.random.randint(1, 4)
        letters, lanes = self.swizzle(count, distinct=True)
        text, value = self.expression(kind, count, self.random.randint(0, 3))
        target = name = self.random.choice(VECTORS[kind])
        index = None
        if kind == "float" and "(" in text:
            text, value = f"clamp({text}, -60, 60)", lanewise(kind, lambda x: min(max(x, -60), 60), value)
        elif kind == "uint" and self.random.random() < 0.35:
            name = self.random.choice(ARRAYS)
            index_text, index = self.index(is_constant=name.startswith("grid"))
            target = name.format(index_text)

        def run(state):
            vector = state[name][index(state)] if index else state[name]
            for lane, result in zip(lanes, value(state)):
                vector[lane] = result
        return f"{target}.{letters} = {text};", run

    def call(self):
        name, body = self.random.choice(self.functions)
        first, second, result = self.random.sample(VECTORS["uint"], 3)

        def run(state):
            inner = {**state, "a": list(state[first]), "b": list(state[second]), "c": [1, 2, 3, 4],
                     "f": list(state["f"]), "g": list(state["g"])}
            state[result] = run_function(body, inner)
            state[first], state["f"] = inner["a"], inner["f"]
        return f"{result} = {name}({first}, {second}, f, g, list);", run

    def jump(self, allowed):
        word = self.random.choice(allowed)
        text, value = self.expression("uint", 4, 1) if word == "return" else ("", None)

        def run(state):
            raise Jump(word, value(state) if value else None)
        return f"{word} {text};", run

    def branch(self, depth, allowed):
        text, test = self.condition(1)
        then_text, then = self.block(depth - 1, allowed, may_jump=True)
        else_text, other = self.block(depth - 1, allowed, may_jump=True) if self.random.random() < 0.4 else ("{}", None)
        return (f"{self.random.choice(['', ' [branch]'])} if ({text}) {then_text} else {else_text}",
                lambda state: then(state) if test(state)[0] else other and other(state))

    def loop(self, depth):
        self.names += 1
        name, limit = f"i{self.names}", self.random.randint(1, 3)
        attribute = self.random.choice(["", "", " [loop]", " [unroll]"])
        is_dynamic = attribute != " [unroll]" and self.random.random() < 0.4
        self.counters.append(name)
        text, body = self.block(depth - 1, ["break", "continue", "return"])
        self.counters.pop()

        def run(state):
            for state[name] in range(state["input"][limit] & 3 if is_dynamic else limit):
                try:
                    body(state)
                except Jump as jump:
                    if jump.args[0] == "return":
                        raise
                    if jump.args[0] == "break":
                        break
        bound = f"(input[{limit}] & 3)" if is_dynamic else limit
        return f"{attribute} for (uint {name} = 0; {name} < {bound}; ++{name}) {text}", run

    def switch(self, depth):
        text, selector = self.index()
        labels = self.random.choice([[[0], [1, 2]], [[2], [None]], [[3, None], [0], [1]]])
        cases = [(values, self.block(depth - 1, ["break", "return"])) for values in labels]

        def run(state):
            for wanted in (selector(state), None):
                for values, (_, body) in cases:
                    if wanted in values:
                        try:
                            return body(state)
                        except Jump as jump:
                            if jump.args[0] == "break":
                                return None
                            raise
        arms = ("".join("default: " if v is None else f"case {v}: " for v in values) + f"{body} break;\n"
                for values, (body, _) in cases)
        return f"switch ({text})\n{{\n{''.join(arms)}}}", run

    def statement(self, depth, allowed):
        choice = self.random.random()
        if choice < 0.08 and self.functions:
            return self.call()
        if not depth or choice < 0.55:
            return self.assignment()
        if choice < 0.8:
            return self.branch(depth, allowed)
        return self.loop(depth) if choice < 0.94 else self.switch(depth)

    def block(self, depth, allowed, may_jump=False):
        parts = [self.statement(depth, allowed) for _ in range(self.random.randint(not may_jump, 2 + depth))]
        if may_jump and self.random.random() < 0.35:
            parts.append(self.jump(allowed))

        def run(state):
            for _, part in parts:
                part(state)
        return "{\n" + "".join(text + "\n" for text, _ in parts) + "}", run

    def function(self, name, depth):
        text, body = self.block(depth, ["return"])
        self.functions.append((name, body))
        return (f"uint4 {name}(inout uint4 a, uint4 b, inout float4 f, float4 g, inout uint4 list[4])\n"
                f"{{\nuint4 c = uint4(1, 2, 3, 4);\n{text}\nreturn b * 3 + c + (uint4)(g + 64);\n}}\n")


def run_function(body, state):
    try:
        body(state)
    except Jump as jump:
        return jump.args[1]
    return [(b * 3 + c + g + 64) & MASK for b, c, g in zip(state["b"], state["c"], state["g"])]


DECLARATIONS = """uint4 input;
float4 real_input;
struct record { uint before; uint4 v; uint3 after; };
static uint4x4 grid;
static record records[4];
"""
STORAGE = {4: "static uint4 memory[4];\nstatic record cells[4];\n",
           5: "RWStructuredBuffer<uint4> memory : register(u1);\nRWStructuredBuffer<record> cells : register(u2);\n"}
BUFFERS = "[uav 1]\nstride 16\nsize (buffer, 4)\n\n[uav 2]\nstride 32\nsize (buffer, 4)\n\n"
MAIN = """float4 main() : SV_Target
{
    uint4 a = input.yzwx, list[4] = {input, a, 1, 2, 3, 4, input.wzyx};
    float4 f = real_input.wxyz;
    for (int i = 0; i < 4; ++i)
        grid[i] = records[i].v = memory[i] = cells[i].v = input + i;
    uint4 sum = test(a, input * 5, f, real_input, list);
    for (int j = 0; j < 4; ++j)
        sum = sum * 3 + grid[j] + records[j].v * 5 + memory[j] * 7 + cells[j].v * 9;
    return (sum + a * 7 + (uint4)(f + 64) * 11 + list[0] + list[1] * 13 + list[2] * 17 + list[3] * 19) % 65521;
}
"""


def write_test(seed, model):
    program = Program(seed)
    functions = program.function("helper", 2) + program.function("test", 3)
    text = f"% Seed {seed}\n[pixel shader]\n{DECLARATIONS}{STORAGE[model]}{functions}{MAIN}\n[test]\n"
    for _ in range(INPUT_SETS):
        whole = [program.random.randrange(program.random.choice([4, 100, 1 << 31])) for _ in range(4)]
        real = [program.random.randint(-4, 4) for _ in range(4)]
        rotated = whole[1:] + whole[:1]
        state = {"input": whole, "real_input": real, "a": list(rotated), "b": [x * 5 & MASK for x in whole],
                 "c": [1, 2, 3, 4], "f": real[3:] + real[:3], "g": list(real),
                 ARRAYS[0]: [list(whole), list(rotated), [1, 2, 3, 4], whole[::-1]],
                 **{array: [[x + i for x in whole] for i in range(4)] for array in GLOBALS}}
        total = run_function(program.functions[-1][1], state)
        for rows in zip(*(state[array] for array in GLOBALS)):
            total = [s * 3 + p + q * 5 + r * 7 + t * 9 for s, p, q, r, t in zip(total, *rows)]
        results = ((s + a * 7 + (f + 64) * 11 + p + q * 13 + r * 17 + t * 19 & MASK) % 65521
                   for s, a, f, p, q, r, t in zip(total, state["a"], state["f"], *state[ARRAYS[0]]))
        text += (f"uniform 0 uint4 {' '.join(map(str, whole))}\nuniform 4 float4 {' '.join(map(str, real))}\n"
                 f"draw quad\nprobe (0, 0) rgba ({', '.join(map(str, results))})\n")
    return text


def main():
    if len(sys.argv) != 4:
        raise SystemExit(__doc__)
    folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    for start in range(first, first + count, PROGRAMS_PER_FILE):
        model = 4 + start // PROGRAMS_PER_FILE % 2
        head = f"[require]\nshader model >= {model}.0\n\n[rtv 0]\nsize (2d, 1, 1)\n\n" + BUFFERS * (model == 5)
        tests = (write_test(seed, model) for seed in range(start, min(start + PROGRAMS_PER_FILE, first + count)))
        (folder / f"random-{start}.shader_test").write_text(head + "\n".join(tests))


if __name__ == "__main__":
    main()
