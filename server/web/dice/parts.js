// The parts of the page that are loaded only when they are used, each with its style sheet if it has one.
import { loadSheet } from "../base/dom.js";
import { hasCode, Problem, recoverImport, UNREACHABLE } from "../base/problem.js";

const NOT_LOADED = { code: "not_loaded", detail: "Part of this page did not arrive. Check your connection and reload it; what you typed is kept." };

/** @template Module */
class Part {
  /** Once it has arrived. @type {Module | undefined} */
  module;
  /** @type {Promise<Module> | undefined} */
  #loading;
  #fetch;

  /** @param {() => Promise<Module>} importer @param {string} [sheet] */
  constructor(importer, sheet) {
    this.#fetch = () => Promise.all([importer(), sheet && loadSheet(`dice/${sheet}`)]);
  }

  /** @returns {Promise<Module>} */
  load() {
    return (this.#loading ??= this.#fetch().catch(recoverImport).then(([module]) => (this.module = module), (failure) => {
      this.#loading = undefined;
      throw hasCode(failure, UNREACHABLE.code) ? new Problem(NOT_LOADED) : failure;
    }));
  }
}

export const parts = {
  jobs: new Part(() => import("./jobs.js"), "jobs.css"),
  notation: new Part(() => import("./notation.js")),
  numbers: new Part(() => import("./chart/numbers.js")),
  packing: new Part(() => import("./packing.js")),
  programs: new Part(() => import("./program/programs.js"), "program/program.css"),
  rolls: new Part(() => import("./roll.js"), "roll.css"),
  saving: new Part(() => import("./saving.js")),
  sweeps: new Part(() => import("./sweep/sweeps.js"), "sweep/sweep.css"),
};
