"""Shards under Slurm and under GNU parallel give a single process's digest."""
import shutil
import subprocess
import unittest

import slurm
from campaigning import CampaignTest, totals
from harness import LOCKSTEP, PROGRAMS, ROOT, wait_until


class Cluster(CampaignTest):
    @unittest.skipUnless(slurm.is_installed(), "needs Slurm and munge")
    def test_a_job_array_with_a_requeued_task(self):
        run = ("shark", "--seed", 7, "--cases", 300_000)
        with slurm.cluster(self.folder / "slurm") as command:
            job = command("sbatch", "--parsable", "--array=0-2",
                          f"--export=ALL,LOCKSTEP={LOCKSTEP}",
                          ROOT / "fuzz/campaign.sbatch", self.folder, 3, *run)
            self.wait_for_progress("shard-1")
            command("scontrol", "requeue", f"{job}_1")
            wait_until(lambda: not command("squeue", "--noheader"), "the job to end")
        log = (self.folder / f"slurm/slurm-{job}_1.out").read_text()
        self.assertRegex(log, r"(?s)saving in.*stopped.*interrupted.*resuming.*finished")
        merged = self.json("report", *(f"shard-{it}" for it in range(3)))
        self.assertEqual(totals(merged), totals(self.fuzz(*run, "--jobs", 1)))

    @unittest.skipUnless(slurm.is_installed(), "needs Slurm and munge")
    def test_a_task_outlives_its_time_limit_and_keeps_its_exit_status(self):
        with slurm.cluster(self.folder / "slurm") as command:
            def submit(*words):
                return command("sbatch", "--parsable", "--array=0", "--time=2",
                               f"--export=ALL,LOCKSTEP={LOCKSTEP}", ROOT / "fuzz/campaign.sbatch",
                               *words, "--seed", 7)
            job = submit(self.folder / "long", 1, "shark", "--cases", 10**12)
            log = self.folder / f"slurm/slurm-{job}_0.out"
            wait_until(lambda: log.exists() and "resuming" in log.read_text(), "the requeue")
            self.assertRegex(log.read_text(), r"(?s)saving in.*interrupted.*resuming")
            failing = submit(self.folder / "short", 1, "shark", "--engine", "mutant:clockwise")
            wait_until(lambda: "FAILED" in command("scontrol", "show", "job", failing), "a finding")
            self.assertIn("ExitCode=1:0", command("scontrol", "show", "job", failing))

    @unittest.skipUnless(slurm.is_installed(), "needs Slurm and munge")
    def test_a_job_array_adds_up_to_a_proof(self):
        with slurm.cluster(self.folder / "slurm") as command:
            command("sbatch", "--array=0-2", f"--export=ALL,LOCKSTEP={PROGRAMS / 'proofs'}",
                    ROOT / "fuzz/campaign.sbatch", self.folder, 3, "prove", "Right.Round")
            wait_until(lambda: not command("squeue", "--noheader"), "the job to end")
        proof, = self.json("report", *(f"shard-{it}" for it in range(3)))["proofs"]
        self.assertEqual((proof["holds"], proof["cases"]), (True, 2**32))

    @unittest.skipUnless(shutil.which("parallel"), "needs GNU parallel")
    def test_gnu_parallel(self):
        run = ("--seed", 7, "--cases", 500)
        subprocess.run(["parallel", *self.command("fuzz", *run, "--jobs", 1, "--shard", "{}/3",
                                                  "--dir", "shard-{}"), ":::", "0", "1", "2"],
                       cwd=self.folder, check=True, capture_output=True)
        merged = self.json("report", *(f"shard-{it}" for it in range(3)))
        self.assertEqual(totals(merged), totals(self.fuzz(*run)))
