// Random text of realistic length. It is ASCII, because Mutagen and tes5 decode other bytes differently.

import { generateArray, type Random } from "../../scripts/builder/random.js";

const SYLLABLES = "al bre cor dun el fa gim hol ir jun ka lod mer nis or pel qui ras sol tam ul ver wyn yor".split(" ");

const WORDS =
  `the you I to a of and is it that in we have for not be my your this with what are they will here can do was
  if me but all there know no need get one now so about come good time just them want back think find take see well make
  never before after road gold river mountain winter sword bread friend stranger guard mill bridge tower cave night fire
  letter brother sister debt horse market harvest storm secret promise trouble careful north forgotten ancient perhaps
  remember listen bring leave follow trust waiting dangerous yesterday tomorrow blacksmith caravan don't it's`.split(
    /\s+/,
  );

const capitalize = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** Returns a name of three or more syllables that is unique to `index`. */
export function formatName(index: number): string {
  const digits = index.toString(SYLLABLES.length).padStart(3, "0");
  return capitalize(
    Array.from(digits, (digit) => SYLLABLES[parseInt(digit, SYLLABLES.length)])
      .reverse()
      .join(""),
  );
}

export const generateName = (random: Random): string => formatName(random.nextInteger(SYLLABLES.length ** 3));

export function generateSentence(random: Random, meanWords: number): string {
  const words = generateArray(2 + random.nextInteger(2 * meanWords - 3), () =>
    random.nextBoolean(0.04) ? generateName(random) : WORDS[random.nextSkewedInteger(WORDS.length)],
  );
  return capitalize(words.join(" ")) + random.pick("...?!");
}

export const generatePath = (random: Random, extension: string): string =>
  `${generateArray(3, () => generateName(random)).join("\\")}0${random.nextInteger(10)}.${extension}`;
