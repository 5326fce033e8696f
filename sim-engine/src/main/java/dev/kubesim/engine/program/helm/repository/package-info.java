/** Where charts come from: folders, archives, repositories and a chart's dependencies. */
package dev.kubesim.engine.program.helm.repository;
