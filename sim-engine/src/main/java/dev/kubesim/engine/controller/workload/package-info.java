/** What the controllers that own Pods have in common: adoption, making and ranking Pods, hashes and revisions. */
package dev.kubesim.engine.controller.workload;
