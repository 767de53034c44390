# /// script
# [tool.fixedin]
# packages = ["torch", "torchaudio"]
# smoke = "torchaudio"
# ///
"""Resample a tone and find its pitch, and run a filter, which is compiled against one torch."""

import math

import torch
import torchaudio

device = "cuda" if torch.cuda.is_available() else "cpu"
tone = torch.sin(2 * math.pi * 1000 * torch.arange(16000, device=device) / 16000)
resampled = torchaudio.transforms.Resample(16000, 8000).to(device)(tone[None])
spectrum = torchaudio.transforms.Spectrogram(n_fft=400).to(device)(resampled)
assert spectrum[0].mean(dim=1).argmax().item() == 1000 * 400 // 8000, spectrum.shape

impulse = torch.tensor([[1.0, 0.0, 0.0]], device=device)
feedback, feedforward = torch.tensor([[1.0, -0.5], [1.0, 0.0]], device=device)
assert torchaudio.functional.lfilter(impulse, feedback, feedforward).tolist() == [[1.0, 0.5, 0.25]]
