// The knock of a piece on the board, which is made here and is no file.

/** @type {AudioContext | undefined} */
let audio;

export function knock() {
  // Browsers allow no sound before a person has touched the page.
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const [now, tone, volume] = [audio.currentTime, audio.createOscillator(), audio.createGain()];
  tone.type = "triangle";
  tone.frequency.setValueAtTime(420, now).exponentialRampToValueAtTime(140, now + 0.05);
  volume.gain.setValueAtTime(0.25, now).exponentialRampToValueAtTime(0.001, now + 0.08);
  tone.connect(volume).connect(audio.destination);
  tone.start(now);
  tone.stop(now + 0.08);
}
