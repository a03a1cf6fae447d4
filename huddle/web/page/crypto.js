// noble's primitives, on base64. Whatever is malformed throws.

import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { blake3 } from "@noble/hashes/blake3.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { scrypt } from "@noble/hashes/scrypt.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { offer, toBase64, toBytes } from "./bridge.js";

const primitives = {
  random: (length) => crypto.getRandomValues(new Uint8Array(length)),
  publicKey: (seed) => ed25519.getPublicKey(seed),
  sign: (seed, message) => ed25519.sign(message, seed),
  verify: (key, message, signature) => ed25519.verify(signature, message, key, { zip215: false }),
  exchangeKey: (secret) => x25519.getPublicKey(secret),
  exchange: (secret, theirs) => x25519.getSharedSecret(secret, theirs),
  deriveKey: (context, material) => blake3(material, { context }),
  hkdf: (material, salt, info, length) => hkdf(sha256, material, salt, info, length),
  scrypt: (password, salt, N, r, p, dkLen) => scrypt(password, salt, { N, r, p, dkLen }),
  seal: (key, nonce, plain, aad) => chacha20poly1305(key, nonce, aad).encrypt(plain),
  open: (key, nonce, sealed, aad) => chacha20poly1305(key, nonce, aad).decrypt(sealed),
};

for (const [name, run] of Object.entries(primitives)) {
  offer("crypto", {
    [name](...given) {
      const result = run(...given.map((value) => (typeof value === "string" ? toBytes(value) : value)));
      return result instanceof Uint8Array ? toBase64(result) : result;
    },
  });
}
