// Nothing in the state is ever changed in place, so what follows from it can be remembered by identity.

/**
 * Remembers the result for each object, for as long as that lives.
 * @template {object} Key @template Result
 * @param {(key: Key) => Result} work @returns {(key: Key) => Result}
 */
export function oncePer(work) {
  /** @type {WeakMap<Key, Result>} */
  const results = new WeakMap();
  return (key) => {
    if (!results.has(key)) results.set(key, work(key));
    return /** @type {Result} */ (results.get(key));
  };
}

/**
 * Remembers the result of the last call.
 * @template {unknown[]} Inputs @template Result
 * @param {(...inputs: Inputs) => Result} work @returns {(...inputs: Inputs) => Result}
 */
export function untilChanged(work) {
  /** @type {{inputs: Inputs, result: Result} | undefined} */
  let last;
  return (...inputs) => {
    if (!last?.inputs.every((input, place) => input === inputs[place])) last = { inputs, result: work(...inputs) };
    return last.result;
  };
}

/**
 * Gives a value, or while there is none the last that there was under the same key.
 * @template Value @returns {(key: unknown, value: Value | undefined) => Value | undefined}
 */
export function standIn() {
  /** @type {{key: unknown, value: Value | undefined} | undefined} */
  let last;
  return (key, value) => {
    if (value !== undefined || last?.key !== key) last = { key, value };
    return last?.value;
  };
}
